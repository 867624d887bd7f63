import org.apache.commons.lang3.StringUtils;

class RepeatedGetter {
    static boolean isObscured;

    String name() {
        if (isObscured) {
            return null;
        }
        return toString();
    }

    static boolean isTestedByAHelper(RepeatedGetter person) {
        return StringUtils.isNotBlank(person.name()) && person.name().matches("[a-z]+"); // expect: clean
    }

    static boolean isNotTested(RepeatedGetter person) {
        return person.name().matches("[a-z]+"); // expect: null-dereference
    }
}
