package dev.espalier.ecs.internal.inspect.protocol;

import static java.lang.annotation.ElementType.RECORD_COMPONENT;
import static java.lang.annotation.ElementType.TYPE;
import static java.lang.annotation.RetentionPolicy.RUNTIME;

import java.lang.annotation.Retention;
import java.lang.annotation.Target;

/**
 * Marks the {@link RpcCall} record of a protocol method. The nested annotations describe the components of calls and
 * results. They repeat what {@code @Nullable} says, because a game need not have JSpecify on its class path.
 */
@Retention(RUNTIME)
@Target(TYPE)
public @interface Rpc {
    String name();

    MethodEffect effect();

    Trait[] traits() default {};

    /** The errors that it may give, besides those that {@link RpcMethod#errors} adds for its effect and its params. */
    RpcErrorCode[] errors() default {};

    /** Special properties that a few methods have. */
    enum Trait {
        /** Not part of the contract: left out of {@code rpc.discover}, and params that it lacks are ignored. */
        INTERNAL,
        /** Needs a running game. */
        LIVE,
        /** Its result holds the values of components, so it is where a user looks for an edit. */
        COMPONENTS,
        /** Answered by the agent's hooks in the libGDX application, so the world that is asked need not tick. */
        GAME
    }

    /** What {@code rpc.discover} says that the method does. */
    @Retention(RUNTIME)
    @Target(TYPE)
    @interface Summary {
        String value();
    }

    /** The summary of a required param. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface Param {
        String value();
    }

    /** A param that may be left out, with its summary. It is then null, 0 or false. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface Option {
        String value() default "";
    }

    /** A key of a result that is always there, and may hold null. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface OrNull {}

    /** A key of a result that is left out when the component is null. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface OrAbsent {}

    /** A key that is not the component's name. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface KeyName {
        String value();
    }

    /** A record whose keys lie among those of the record that holds it. */
    @Retention(RUNTIME)
    @Target(RECORD_COMPONENT)
    @interface Inline {}
}
