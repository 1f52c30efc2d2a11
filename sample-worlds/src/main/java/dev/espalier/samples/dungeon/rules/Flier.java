package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.kinds.EntityKind;

/** The kind of monster that passes over anything {@code Solid}. */
public record Flier() implements EntityKind {}
