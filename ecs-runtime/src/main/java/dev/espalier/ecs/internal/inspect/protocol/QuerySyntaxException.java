package dev.espalier.ecs.internal.inspect.protocol;

import dev.espalier.ecs.error.EcsException;

/** The cause of a {@code BAD_QUERY} refusal: what is wrong with query text, and where. */
public final class QuerySyntaxException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final int column;

    private QuerySyntaxException(int column, String problem) {
        super(problem);
        this.column = column;
    }

    public static EcsException at(int column, String problem) {
        return new EcsException(
                EcsException.Reason.BAD_QUERY,
                "bad query at column " + column + ": " + problem,
                new QuerySyntaxException(column, problem));
    }

    /** Counts characters from 1; one past the end where the text stops too soon. */
    public int column() {
        return column;
    }
}
