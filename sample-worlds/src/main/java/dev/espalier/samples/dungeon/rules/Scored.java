package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.Entity;

/** The event of a slain monster, a taken piece of loot or an opened chest. */
public record Scored(Entity source, int points) {}
