package dev.espalier.samples.dungeon.data;

import dev.espalier.ecs.level.EntityLink;
import dev.espalier.reflect.annotation.Component;
import dev.espalier.reflect.annotation.Tooltip;
import org.jspecify.annotations.Nullable;

@Tooltip("Takes a hero who steps into it to another place, in this level or in another")
@Component
public final class Doorway {
    @Tooltip("Where the hero comes out, usually another doorway")
    public @Nullable EntityLink leadsTo;

    /** Whether a hero has gone in or come out here in this round. */
    public transient boolean used;
}
