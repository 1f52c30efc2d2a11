package dev.espalier.reflect.value;

/** A value that does not fit its place. The message starts with the field path, when there is one. */
public final class ValueException extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN = 60;

    private final transient FieldPath path;
    private final String problem;

    public ValueException(FieldPath path, String problem) {
        super(path.isRoot() ? problem : path + ": " + problem);
        this.path = path;
        this.problem = problem;
    }

    /** Says "expected {@code what}, found {@code found}". */
    public static ValueException expected(String what, Value found) {
        String text = found.toString();
        String shown = text.length() > SHOWN ? text.substring(0, SHOWN) + "..." : text;
        return new ValueException(FieldPath.root(), "expected " + what + ", found " + shown);
    }

    /** Where the problem is, from the value that was checked. */
    public FieldPath path() {
        return path;
    }

    /** The message without the path. */
    public String problem() {
        return problem;
    }

    /** The same problem, with a prefix added to its path. */
    public ValueException under(FieldPath outer) {
        return outer.isRoot() ? this : new ValueException(outer.then(path), problem);
    }
}
