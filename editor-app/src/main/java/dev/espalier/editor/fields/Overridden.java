package dev.espalier.editor.fields;

/** The revert and apply actions for a value that differs from its prefab's. */
public record Overridden(Runnable revert, Runnable apply, boolean canApply) {}
