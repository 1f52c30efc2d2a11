package dev.espalier.ecs.internal.inspect.service;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class CallSignalTest {
    private static final long FOR_EVER = TimeUnit.DAYS.toMillis(1);

    private final CallSignal bell = new CallSignal();

    private FutureTask<Boolean> waiter() {
        long seen = bell.count();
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

        bell.signal();

        assertThat(second.get()).isTrue();
        assertThat(third.get()).isTrue();
    }

    @Test
    void aWaitEndsWithoutARing() throws InterruptedException {
        assertThat(bell.await(bell.count(), 3)).isFalse();
    }
}
