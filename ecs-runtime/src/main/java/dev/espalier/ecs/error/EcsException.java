package dev.espalier.ecs.error;

import org.jspecify.annotations.Nullable;

/** Thrown when a call is refused. The world is unchanged, and the message names the cause and the place. */
public final class EcsException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** The kinds of refusal. Later releases may add more. */
    public enum Reason {
        /** A stale or unknown handle, name path or label. */
        NO_SUCH_ENTITY,
        /** No component type has this name. */
        NO_SUCH_TYPE,
        /** The entity lacks the component, or the world the global. */
        NO_SUCH_COMPONENT,
        /** The value has no such field or item. */
        NO_SUCH_FIELD,
        /** No system, feature or editor action has this name. */
        NO_SUCH_MEMBER,
        /** A name or a query means several things where one was needed. */
        AMBIGUOUS,
        /** The component, or the name, is there already. */
        ALREADY_PRESENT,
        /** A value does not fit its field. */
        BAD_VALUE,
        /** An edit is malformed. */
        BAD_EDIT,
        /** Query text does not parse. */
        BAD_QUERY,
        /** An archive is broken, cut off, or no archive. */
        BAD_ARCHIVE,
        /** An archive needs a later release. */
        TOO_NEW,
        /** An input is over a limit. */
        TOO_LARGE,
        /** The hierarchy, or the order of systems, would hold a cycle. */
        CYCLE,
        /** A pool that is being iterated would gain or lose an entity. */
        ITERATING,
        /** The field, or the whole world, may not be written. */
        READ_ONLY,
        /** A restore token is used up or too old. */
        EXPIRED,
        /** The call makes no sense in the world's present state. */
        ILLEGAL_STATE,
        /** The game's own code threw while the runtime called it. */
        GAME_FAILED,
        /** The world's engine has no such thing. */
        UNSUPPORTED,
        /** A client's patch could not be undone, and the client has not confirmed it. */
        IRREVERSIBLE
    }

    private final Reason reason;

    public EcsException(Reason reason, String message) {
        this(reason, message, null);
    }

    public EcsException(Reason reason, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }

    @Override
    public String getMessage() {
        return String.valueOf(super.getMessage());
    }
}
