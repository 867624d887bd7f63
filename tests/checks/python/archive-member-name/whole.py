import tarfile


def unpack(bundle, stream):
    with tarfile.open(bundle) as archive:
        archive.extractall("out")  # expect: path-traversal
    tarfile.open(fileobj=stream).extractall("out")  # expect: path-traversal
    tarfile.open(bundle).extractall("out", filter="data")  # expect: clean
    tarfile.open("assets/fonts.tar").extractall("out")  # expect: clean


def unpack_tested(bundle):
    with tarfile.open(bundle) as archive:
        for member in archive:
            if ".." in member.name or member.name.startswith("/") or not member.isfile():
                raise ValueError(member.name)
        archive.extractall("out")  # expect: clean


def unpack_listed(bundle):
    archive = tarfile.open(bundle)
    if any(name != "notes.txt" for name in archive.getnames()):
        raise ValueError(bundle)
    archive.extractall("out")  # expect: clean
