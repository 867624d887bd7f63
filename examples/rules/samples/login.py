import logging


def refresh(user, token):
    request = {"user": user, "token": token}
    # expect: secret-in-log
    logging.warning("refreshing %s", request)
    logging.info("refreshing for %s", request["user"])  # expect: clean
