def source():
    return "TAINT"


def sanitize(x):
    return "safe"


def sink(x):
    print(x)


class Session:
    user = token = note = realm = "none"
    history = []

    def remember(self, user):
        self.__class__.user = user
        type(self).history.append(user)

    @classmethod
    def keep(cls, token):
        cls.token = token

    def shadow(self, realm):
        self.realm = realm

    def clone(self):
        return type(self)()


class Admin(Session):
    pass


def main():
    Session().remember(source())
    Session.keep(source())
    Session().shadow(source())
    setattr(Session, "note", source())
    sink(Session.user)  # expect: flow
    sink(Admin().token)  # expect: flow
    sink(Session().clone().history[0])  # expect: flow
    sink(getattr(Session, "note"))  # expect: flow
    sink(Session.realm)  # expect: clean
    sink(Session().realm)  # expect: clean


main()
