def render(value):
    return "****"
