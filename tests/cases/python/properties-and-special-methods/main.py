def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


class Profile:
    def __init__(self):
        self._bio = self._site = ""

    @property
    def bio(self):
        return self._bio

    @bio.setter
    def bio(self, text):
        self._bio = text

    def _set_site(self, text):
        self._site = sanitize(text)

    site = property(lambda self: self._site, _set_site)

    def __str__(self):
        return self.bio

    def __getitem__(self, key):
        return self.site

    def __iter__(self):
        yield self.bio

    def __getattr__(self, name):
        return self._bio


profile = Profile()
profile.bio = profile.site = source()
sink(profile.bio)  # expect: flow
sink(profile.site)  # expect: clean
sink(f"{profile}")  # expect: flow
sink(profile["any"])  # expect: clean
sink([part for part in profile])  # expect: flow
sink(profile.missing)  # expect: flow
