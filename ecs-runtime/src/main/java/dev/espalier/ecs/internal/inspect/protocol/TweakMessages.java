package dev.espalier.ecs.internal.inspect.protocol;

import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.protocol.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.protocol.Rpc.Trait.LIVE;

import dev.espalier.ecs.internal.inspect.protocol.Rpc.Inline;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.OrAbsent;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Param;
import dev.espalier.ecs.internal.inspect.protocol.Rpc.Summary;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods that give a game its tweaks, and their results. */
public interface TweakMessages {
    /**
     * A value for a place in each entity that matches a query, or below a root of the {@code object} methods. An entity's
     * path starts with a component; with nothing after that, the value adds the component, and null removes it.
     */
    record Tweak(
            @OrAbsent @Nullable String query,
            @OrAbsent @Nullable String root,
            FieldPath path,
            @OrAbsent @Nullable Value value) {}

    /** {@code applied} counts the entities or objects that got the value. {@code problem} is the latest, or empty. */
    record TweakStatus(@Inline Tweak tweak, int applied, String problem) {}

    record TweakSetStatus(String name, List<TweakStatus> tweaks) {}

    @Rpc(name = "world.tweak", effect = WRITE, traits = LIVE)
    @Summary("Has the game apply a named set of tweaks, now and to all that it makes later. It cannot be undone.")
    record WorldTweak(
            @Param("The set to replace.") String name,

            @Param("Each has a query or a root, a path and a value. An empty list ends the set.")
            List<Tweak> tweaks)
            implements RpcCall<TweakSetStatus> {}

    @Rpc(name = "world.tweaks", effect = READ, traits = LIVE)
    @Summary("The sets of tweaks that the game applies, with how often each has been applied.")
    record WorldTweaks() implements RpcCall<List<TweakSetStatus>> {}
}
