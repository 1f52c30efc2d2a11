package dev.espalier.editor.panels.fields;

/** The revert and apply actions for a value that differs from its prefab's. */
public record OverrideActions(Runnable revert, Runnable apply, boolean canApply) {}
