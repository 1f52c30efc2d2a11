package dev.espalier.ecs.relations;

/** The hierarchy as a relation: to-one, with no data and no hooks. No wildcard stands for it. */
public record ChildOf() {}
