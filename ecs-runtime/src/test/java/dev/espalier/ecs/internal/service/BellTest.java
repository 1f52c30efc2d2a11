package dev.espalier.ecs.internal.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class BellTest {
    private static final long FOR_EVER = TimeUnit.DAYS.toMillis(1);

    private final Bell bell = new Bell();

    private FutureTask<Boolean> waiter() {
        long seen = bell.rings();
        FutureTask<Boolean> task = new FutureTask<>(() -> bell.await(seen, FOR_EVER));
        Thread thread = new Thread(task);
        thread.setDaemon(true);
        thread.start();
        while (thread.getState() != Thread.State.TIMED_WAITING) {
            Thread.onSpinWait();
        }
        return task;
    }

    @Test
    void everyWaiterHearsARingThatWakesNobodyEvenAfterTheLookoutHasLeft() throws Exception {
        FutureTask<Boolean> lookout = waiter();
        FutureTask<Boolean> second = waiter();
        FutureTask<Boolean> third = waiter();
        lookout.cancel(true);

        bell.ring();

        assertThat(second.get()).isTrue();
        assertThat(third.get()).isTrue();
    }

    @Test
    void aWaitEndsWithoutARing() throws InterruptedException {
        assertThat(bell.await(bell.rings(), 3)).isFalse();
    }
}
