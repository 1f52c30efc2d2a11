package dev.espalier.ecs.internal.inspect.debug;

import dev.espalier.ecs.internal.access.WorldLookup;
import dev.espalier.ecs.internal.inspect.objects.GameStacks;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.ObservedChange;
import dev.espalier.ecs.internal.inspect.protocol.SourcePlace;
import dev.espalier.ecs.internal.inspect.query.BreakpointTrigger;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.internal.values.ValueSize;
import dev.espalier.reflect.value.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A detected change. A value is null where the component was absent, or is not known.
 *
 * @param stack taken where the change was made, if that was seen
 * @param late whether it was found too late to say which system made it
 */
record DetectedChange(
        BreakpointTrigger.Kind kind,
        Place place,
        @Nullable Value old,
        @Nullable Value now,
        @Nullable Throwable stack,
        boolean late) {
    /** An object's field has no entity, and its root stands for the component. */
    record Place(
            long entity,
            @Nullable String name,
            @Nullable String component,
            @Nullable String path) {}

    long bytes() {
        return (old == null ? 0 : ValueSize.ofTree(old)) + (now == null ? 0 : ValueSize.ofTree(now));
    }

    ObservedChange describe() {
        List<SourcePlace> frames = stack == null ? List.of() : GameStacks.framesOf(stack);
        return new ObservedChange(
                place.entity() == HandleBits.NONE ? null : WorldLookup.text(place.entity()),
                place.name(),
                kind.word(),
                place.component(),
                place.path(),
                old,
                now,
                GameStacks.innermostOwn(frames),
                frames);
    }
}
