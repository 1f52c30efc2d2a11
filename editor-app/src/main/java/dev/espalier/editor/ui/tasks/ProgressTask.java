package dev.espalier.editor.ui.tasks;

import java.util.function.DoubleConsumer;

/** Work that may block, and reports its progress. Cancelling interrupts its thread. */
@FunctionalInterface
public interface ProgressTask<T> {
    /** Takes a sink for the fraction done, from 0 to 1. */
    T run(DoubleConsumer progress) throws Exception;
}
