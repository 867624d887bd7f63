//! Classes, their special decorators, `super()` and synthetic constructors.

use super::*;

#[test]
fn a_class_body_runs_inline() {
    assert_top_levels(&[
        (
            "@d\nclass C(A, B[T], metaclass=M, k=1):\n x = 1\n @e\n def m(self): pass",
            "%1 = new_object prototype of c0; set_prototype %1, ::A; set_prototype %1, ::B; store x, 1; \
             store_field %1.x, 1; %2 = call ::e(f1); store m, %2; store_field %1.m, %2; \
             %3 = call ::M(\"C\", k=1); %4 = call ::d(%1); store C, %4",
        ),
        (
            "class C:\n @property\n def x(s): pass\n @x.setter\n def x(s, v): pass\n y = property(g, fset=h)",
            "%1 = new_object prototype of c0; store x, f1; define_accessor getter %1.x, f1; store x, f2; \
             define_accessor setter %1.x, f2; %2 = call ::property(::g, fset=::h); store y, %2; \
             define_accessor getter %1.y, ::g; define_accessor setter %1.y, ::h; store C, %1",
        ),
    ]);
    let class = &lower("class C(m.A, B[T], f()):\n x: int\n def m(self): self.y: str = ''").classes[0];
    let bases = class.superclass.iter().chain(&class.interfaces).map(|base| base.written.to_string());
    assert_eq!(bases.collect::<Vec<_>>(), ["m.A", "B<T>", "?"]);
    let fields = class.fields.iter().map(|field| format!("{}: {}", field.name, field.ty.written));
    assert_eq!(fields.collect::<Vec<_>>(), ["x: int", "y: str"]);
}

#[test]
fn static_and_class_methods() {
    for (header, expected) in [
        ("def f", (false, false, 2)),
        ("@staticmethod\n def f", (true, false, 2)),
        ("@classmethod\n def f", (true, true, 1)),
        ("@classmethod\n @d\n def f", (false, false, 2)),
        ("def __new__", (true, false, 2)),
        ("def __init_subclass__", (true, true, 1)),
    ] {
        let unit = lower(&format!("class C:\n {header}(a, b): pass"));
        let f = &unit.functions[1];
        assert_eq!((f.modifiers.is_static, f.receiver.is_some(), f.parameters.len()), expected, "{header}");
        assert!(calls(&unit).all(|call| call.name == "d"));
    }
}

#[test]
fn super_reads_past_the_class() {
    assert_bodies(
        "f",
        &[
            (
                "class C:\n def f(s): super().m(a)",
                "%1 = call ::super(); %2 = super $1; %3 = load_field %2.m; %4 = call s.%3(::a)",
            ),
            (
                "class C:\n def f(s, t): super(B, t).m()",
                "%1 = call ::super(::B, t); %2 = super ::B; %3 = load_field %2.m; %4 = call t.%3()",
            ),
        ],
    );
}

#[test]
fn records_get_a_constructor() {
    let source = "@dataclass\nclass A:\n a: int\n k: ClassVar[int] = 0\n def __post_init__(s, i): pass\n\
                  @dataclass\nclass B(A):\n i: InitVar[int]\n b: list = field(default_factory=list)\n\
                  def f(v):\n match v:\n  case B(x): pass";
    let unit = lower(source);
    assert_eq!(FunctionHeader(&unit, FunctionId(3)).to_string(), "constructor f3 B.__init__(self, a, i, b), line 7");
    assert_eq!(
        spell(&unit, &unit.functions[3]),
        "store_field self.a, a; %1 = is_missing b; branch_if %1, L1, L2; L1: %2 = call $1(); store b, %2; L2: \
         store_field self.b, b; %3 = call self.__post_init__(i)"
    );
    assert!(spell(&unit, function(&unit, "f")).contains("%2 = load_field v.a; store x, %2"));
    assert_bodies(
        "__init__",
        &[
            ("class P(NamedTuple):\n a: int", "store_field self.a, a; store_index self, 0, a"),
            ("@attr.s\nclass P:\n _a = attr.ib()", "store_field self._a, a"),
            ("class P(BaseModel):\n a: int = Field(...)", "store_field self.a, a"),
        ],
    );
    assert_eq!(lower("@dataclass\nclass A:\n a: int\n def __init__(s): pass").functions.len(), 2);
}
