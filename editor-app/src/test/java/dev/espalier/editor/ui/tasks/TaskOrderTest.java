package dev.espalier.editor.ui.tasks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.editor.testing.Fx;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TaskOrderTest {
    private final List<String> log = new CopyOnWriteArrayList<>();

    private CompletableFuture<Boolean> logged(String name, CompletableFuture<Boolean> end) {
        log.add(name);
        return end;
    }

    @Test
    void aQueueGoesOnAfterAFailureAndSkipsWhatWasCancelled() {
        SerialTaskQueue queue = new SerialTaskQueue();
        CompletableFuture<Boolean> firstEnd = new CompletableFuture<>();
        CompletableFuture<Boolean> first = queue.submit(() -> logged("first", firstEnd));
        queue.submit(() -> logged("cancelled", firstEnd)).cancel(false);
        CompletableFuture<Boolean> last = queue.submit(() -> logged("last", CompletableFuture.completedFuture(true)));
        assertThat(log).containsExactly("first");

        firstEnd.completeExceptionally(new IOException("full"));

        assertThat(first).isCompletedExceptionally();
        assertThat(last).isCompleted();
        assertThat(log).containsExactly("first", "last");
        assertThat(queue.idle()).isTrue();
    }

    @Test
    void blockingWorkRunsInOrderOffTheCallersThread() {
        SerialTaskQueue queue = new SerialTaskQueue();
        CountDownLatch submitted = new CountDownLatch(1);
        List<String> names = IntStream.range(0, 200).mapToObj(Integer::toString).toList();
        List<CompletableFuture<Boolean>> results = names.stream()
                .map(name -> queue.submitBlocking(() -> {
                    submitted.await();
                    return log.add(name);
                }))
                .toList();

        submitted.countDown();
        results.get(199).join();

        assertThat(log).isEqualTo(names);
    }

    @Test
    void onlyTheNewestWaitingTaskRunsAndTheRunningOneLearnsThatItIsOutdated() {
        LatestTaskRunner runner = new LatestTaskRunner();
        CompletableFuture<Boolean> firstEnd = new CompletableFuture<>();
        CompletableFuture<Boolean> lastEnd = new CompletableFuture<>();
        runner.run(() -> logged("first", firstEnd));
        assertThat(runner.isOutdated()).isFalse();
        runner.run(() -> logged("replaced", lastEnd));
        runner.run(() -> logged("last", lastEnd));
        assertThat(runner.isOutdated()).isTrue();

        firstEnd.completeExceptionally(new IOException("gone"));
        assertThat(log).containsExactly("first", "last");
        assertThat(runner.isOutdated()).isFalse();
        assertThat(runner.finished()).isNotDone();

        runner.run(() -> logged("cancelled", lastEnd));
        runner.cancel();
        assertThat(runner.isOutdated()).isTrue();
        lastEnd.complete(true);
        assertThat(runner.finished()).isCompleted();
        assertThat(log).containsExactly("first", "last");
    }

    @Test
    void aRepeatingTaskThatIsRestartedDuringARoundDoesNotRunTwice() {
        CompletableFuture<Boolean> end = new CompletableFuture<>();
        RepeatingTask task = RepeatingTask.stopped(1, () -> logged("round", end));
        Fx.run(() -> {
            task.setRunning(true);
            task.setRunning(false);
            task.setRunning(true);
            assertThat(log).hasSize(1);
            end.completeExceptionally(new IOException("gone"));
        });

        Fx.until(() -> log.size() > 2);
        Fx.run(task::close);
    }
}
