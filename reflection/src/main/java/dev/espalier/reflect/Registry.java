package dev.espalier.reflect;

/** The types that a program knows. */
public final class Registry {}
