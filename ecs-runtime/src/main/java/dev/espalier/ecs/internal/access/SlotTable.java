package dev.espalier.ecs.internal.access;

/**
 * An allocator's state. Every slot below {@code generations.length} is alive unless it is listed in {@code free} or its
 * generation is 0, which marks a slot that ran out of generations.
 *
 * @param generations by slot: the generation of its live entity, or of the next one that it will hold
 * @param free the free slots; the last is reused first
 */
@SuppressWarnings("ArrayRecordComponent") // Bulk data that is handed over, never compared.
public record SlotTable(int[] generations, int[] free) {}
