package dev.espalier.editor.fields;

/** What can be done with a value that differs from its prefab's. */
public record Overridden(Runnable revert, Runnable apply, boolean canApply) {}
