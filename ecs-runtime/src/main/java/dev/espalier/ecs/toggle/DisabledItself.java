package dev.espalier.ecs.toggle;

import dev.espalier.reflect.annotation.Tooltip;

/** The tag of an entity under a disabled parent that was also disabled on its own. */
@Tooltip("Stays disabled when its parent is enabled")
public record DisabledItself() {}
