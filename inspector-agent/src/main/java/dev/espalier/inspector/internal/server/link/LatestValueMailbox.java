package dev.espalier.inspector.internal.server.link;

import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A mailbox that holds one item, so that a slow reader gets the newest state and no queue builds up. */
public final class LatestValueMailbox<T> {
    private final BlockingQueue<T> slot = new ArrayBlockingQueue<>(1);

    public synchronized void put(T item) {
        slot.clear();
        slot.add(item);
    }

    public T take() throws InterruptedException {
        return slot.take();
    }

    public @Nullable T poll(long millis) throws InterruptedException {
        return slot.poll(millis, TimeUnit.MILLISECONDS);
    }
}
