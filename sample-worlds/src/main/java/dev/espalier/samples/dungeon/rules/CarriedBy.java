package dev.espalier.samples.dungeon.rules;

import dev.espalier.ecs.relations.ToOne;

/** The relation from a key to the hero who has picked it up. */
@ToOne
public record CarriedBy() {}
