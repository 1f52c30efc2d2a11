package dev.espalier.ecs.internal.inspect.protocol;

/** One JSON-RPC error code per kind of failure. Scripts rely on the numbers, so they never change. */
public enum RpcErrorCode {
    PARSE_ERROR(-32700),
    INVALID_REQUEST(-32600),
    METHOD_NOT_FOUND(-32601),
    INVALID_PARAMS(-32602),
    INTERNAL(-32603),

    // Each EcsException.Reason, under the same name.
    NO_SUCH_ENTITY(1001),
    NO_SUCH_TYPE(1002),
    NO_SUCH_COMPONENT(1003),
    NO_SUCH_FIELD(1004),
    NO_SUCH_MEMBER(1005),
    AMBIGUOUS(1006),
    ALREADY_PRESENT(1007),
    BAD_VALUE(1008),
    BAD_EDIT(1009),
    BAD_QUERY(1010),
    BAD_ARCHIVE(1011),
    TOO_NEW(1012),
    TOO_LARGE(1013),
    CYCLE(1014),
    ITERATING(1015),
    READ_ONLY(1016),
    EXPIRED(1017),
    ILLEGAL_STATE(1018),
    GAME_FAILED(1019),
    IRREVERSIBLE(1020),

    NOT_TICKING(2001),
    DISCONNECTED(2002),
    FORBIDDEN(2003),
    UNSUPPORTED(2004),
    NO_SUCH_SUBSCRIPTION(2005),
    BUSY(2006);

    private final int number;

    RpcErrorCode(int number) {
        this.number = number;
    }

    public int number() {
        return number;
    }
}
