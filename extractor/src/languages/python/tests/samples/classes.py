type Pair[T] = tuple[T, T]


@dataclass(frozen=True)
class Account[T: Base, *Rest](Base, Generic[T], metaclass=Meta):
    owner: "Owner | None"
    history: list[int] | None = field(default_factory=list)
    view: Views[int].Item = None

    def __post_init__(self):
        super().__post_init__()
        type(self).__last = self

    @property
    def balance(self):
        return [*self.history()]

    @balance.setter
    def balance(self, value): ...

    @classmethod
    @cache
    def empty(cls, *parts: *Rest):
        return cls()
