//! What every Java program can rely on, whatever the models say: the names in `java.lang` and the methods of `Object`.

use hornbeam_facts::library::{Library, OutsideType, Signature, TypeTerm};
use rustc_hash::FxHashSet;
use std::sync::LazyLock;

const JAVA_LANG: &str = "
    AbstractMethodError Appendable ArithmeticException ArrayIndexOutOfBoundsException ArrayStoreException
    AssertionError AutoCloseable Boolean BootstrapMethodError Byte CharSequence Character Class ClassCastException
    ClassCircularityError ClassFormatError ClassLoader ClassNotFoundException ClassValue CloneNotSupportedException
    Cloneable Comparable Deprecated Double Enum EnumConstantNotPresentException Error Exception
    ExceptionInInitializerError Float FunctionalInterface IllegalAccessError IllegalAccessException
    IllegalArgumentException IllegalCallerException IllegalMonitorStateException IllegalStateException
    IllegalThreadStateException IncompatibleClassChangeError IndexOutOfBoundsException InheritableThreadLocal
    InstantiationError InstantiationException Integer InternalError InterruptedException Iterable
    LayerInstantiationException LinkageError Long MatchException Math Module ModuleLayer NegativeArraySizeException
    NoClassDefFoundError NoSuchFieldError NoSuchFieldException NoSuchMethodError NoSuchMethodException
    NullPointerException Number NumberFormatException Object OutOfMemoryError Override Package Process ProcessBuilder
    ProcessHandle Readable Record ReflectiveOperationException Runnable Runtime RuntimeException RuntimePermission
    SafeVarargs ScopedValue SecurityException SecurityManager Short StackOverflowError StackTraceElement StackWalker
    StrictMath String StringBuffer StringBuilder StringIndexOutOfBoundsException SuppressWarnings System Thread
    ThreadDeath ThreadGroup ThreadLocal Throwable TypeNotPresentException UnknownError UnsatisfiedLinkError
    UnsupportedClassVersionError UnsupportedOperationException VerifyError VirtualMachineError Void
    WrongThreadException";

pub fn is_in_java_lang(simple_name: &str) -> bool {
    static NAMES: LazyLock<FxHashSet<&str>> = LazyLock::new(|| JAVA_LANG.split_whitespace().collect());
    NAMES.contains(simple_name)
}

pub const OBJECT: &str = "java.lang.Object";

/// The name, parameter types and result type of each method of `Object`.
const OBJECT_METHODS: [(&str, &[&str], &str); 11] = [
    ("clone", &[], OBJECT),
    ("equals", &[OBJECT], "boolean"),
    ("finalize", &[], "void"),
    ("getClass", &[], "java.lang.Class"),
    ("hashCode", &[], "int"),
    ("notify", &[], "void"),
    ("notifyAll", &[], "void"),
    ("toString", &[], "java.lang.String"),
    ("wait", &[], "void"),
    ("wait", &["long"], "void"),
    ("wait", &["long", "int"], "void"),
];

pub fn is_object_method(name: &str) -> bool {
    OBJECT_METHODS.iter().any(|method| method.0 == name)
}

/// `Object`, with the methods that `library` leaves out.
pub fn object_type(library: &Library) -> OutsideType {
    let term = |name: &str| match name.contains('.') {
        true => TypeTerm::Named { name: name.to_owned(), arguments: Vec::new() },
        false => TypeTerm::Primitive(name.to_owned()),
    };
    let modelled = library.types.iter().find(|ty| ty.name == OBJECT).map_or(&[][..], |ty| &ty.methods);
    let implied = OBJECT_METHODS.iter().map(|(name, parameters, returns)| Signature {
        name: (*name).to_owned(),
        type_parameters: Vec::new(),
        parameters: Some(parameters.iter().copied().map(term).collect()),
        is_variadic: false,
        returns: term(returns),
    });
    let others = modelled.iter().filter(|method| !is_object_method(&method.name)).cloned();
    OutsideType { name: OBJECT.to_owned(), methods: implied.chain(others).collect(), ..OutsideType::default() }
}
