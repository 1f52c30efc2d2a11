package dev.espalier.ecs.internal.inspect.query;

/** A test's operator. Longer symbols come first, which is the order that the parser tries them in. */
enum QueryOperator {
    EQUAL("=="),
    NOT_EQUAL("!="),
    AT_MOST("<="),
    AT_LEAST(">="),
    LESS("<"),
    GREATER(">"),
    CONTAINS("~");

    /** The result of comparing things that are neither equal nor in any order, such as NaN and 1. */
    static final int UNORDERED = Integer.MIN_VALUE;

    final String symbol;

    QueryOperator(String symbol) {
        this.symbol = symbol;
    }

    boolean isEquality() {
        return this == EQUAL || this == NOT_EQUAL;
    }

    /** Whether a comparison's result passes. */
    boolean accepts(int order) {
        if (order == UNORDERED) {
            return this == NOT_EQUAL;
        }
        return switch (this) {
            case EQUAL, CONTAINS -> order == 0;
            case NOT_EQUAL -> order != 0;
            case AT_MOST -> order <= 0;
            case AT_LEAST -> order >= 0;
            case LESS -> order < 0;
            case GREATER -> order > 0;
        };
    }
}
