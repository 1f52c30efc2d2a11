package dev.espalier.editor.ui.tasks;

import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import javafx.concurrent.Task;

/** Reports messages and runs background work for one window. Call it on the UI thread. */
public final class UserFeedback {
    private final List<Consumer<UserNotice>> listeners = new ArrayList<>();
    private final ObservableList<Task<?>> running = FXCollections.observableArrayList();
    private BiPredicate<String, String> asker = (heading, detail) -> false;

    /** Adds a listener that stays for as long as the window is open. */
    public void onNotice(Consumer<UserNotice> listener) {
        listeners.add(listener);
    }

    /** Sets the handler that shows a {@link #confirm} question, given its heading and its detail. */
    public void onQuestion(BiPredicate<String, String> asker) {
        this.asker = asker;
    }

    /** Whether the user wants to go ahead with something that cannot be undone. Returns when they have answered. */
    public boolean confirm(String heading, String detail) {
        return asker.test(heading, detail);
    }

    /** The work in progress, oldest first. */
    public ObservableList<Task<?>> running() {
        return running;
    }

    public void announce(String message) {
        publish(new UserNotice(UserNotice.Level.INFO, message));
    }

    public void warn(String message) {
        publish(new UserNotice(UserNotice.Level.WARNING, message));
    }

    public void fail(String message) {
        publish(new UserNotice(UserNotice.Level.ERROR, message));
    }

    /** Reports that {@code what} failed, and why. Work that the user cancelled is not reported. */
    public void report(String what, Throwable failure) {
        report(what, failure, UnaryOperator.identity());
    }

    private void report(String what, Throwable failure, UnaryOperator<String> rewording) {
        Throwable cause = UiFutures.cause(failure);
        if (!(cause instanceof CancellationException)) {
            fail(what + ": " + rewording.apply(describe(cause)));
        }
    }

    /** Readers start their errors with the file's name, which a label such as "Opening a.pack" has given already. */
    static String withoutSubject(String why, String label) {
        Matcher named = Pattern.compile(
                        Pattern.quote(label.substring(label.indexOf(' ') + 1)) + "(?::(\\d+):(\\d+): |(: )| )")
                .matcher(why);
        if (!named.lookingAt()) {
            return why;
        }
        String rest = why.substring(named.end());
        if (named.group(1) != null) {
            return "line " + named.group(1) + ", column " + named.group(2) + ": " + rest;
        }
        return named.group(3) != null ? rest : "it " + rest;
    }

    /** Reports the failure, if any, of work whose outcome nothing else waits for. */
    @SuppressWarnings("FutureReturnValueIgnored") // This is where the failure is handled.
    public void reportFailure(String what, CompletableFuture<?> work) {
        work.whenComplete((value, failure) -> {
            if (failure != null) {
                report(what, failure);
            }
        });
    }

    /** Runs work on a thread of its own and reports its failure. The future completes on the UI thread. */
    @SuppressWarnings("FutureReturnValueIgnored") // It only passes a cancellation on.
    public <T> CompletableFuture<T> inBackground(String label, ProgressTask<T> work) {
        CompletableFuture<T> result = new CompletableFuture<>();
        Background<T> task = new Background<>(label, work);
        running.add(task);
        task.setOnSucceeded(event -> {
            running.remove(task);
            result.complete(task.getValue());
        });
        task.setOnFailed(event -> {
            running.remove(task);
            report(label + " failed", task.getException(), why -> withoutSubject(why, label));
            result.completeExceptionally(UiFutures.cause(task.getException()));
        });
        task.setOnCancelled(event -> {
            running.remove(task);
            announce("Cancelled: " + label);
            result.cancel(false);
        });
        result.whenComplete((value, failure) -> task.cancel());
        BackgroundWork.THREADS.execute(task);
        return result;
    }

    /** Runs work on a thread of its own, with nothing shown. The future completes on the UI thread. */
    public static <T> CompletableFuture<T> quietly(ProgressTask<T> work) {
        return UiFutures.onUi(BackgroundWork.start(() -> work.run(fraction -> {})));
    }

    /** Describes a failure for the user. The JDK's file exceptions contain only the path. */
    public static String describe(Throwable failure) {
        Throwable cause = UiFutures.cause(failure);
        if (cause instanceof NoSuchFileException missing) {
            return missing.getFile() + " does not exist";
        }
        if (cause instanceof AccessDeniedException denied) {
            return "no permission for " + denied.getFile();
        }
        return cause.getMessage() == null ? cause.toString() : cause.getMessage();
    }

    private void publish(UserNotice notice) {
        List.copyOf(listeners).forEach(listener -> listener.accept(notice));
    }

    private static final class Background<T> extends Task<T> {
        private final ProgressTask<T> work;

        Background(String label, ProgressTask<T> work) {
            this.work = work;
            updateTitle(label);
        }

        @Override
        protected T call() throws Exception {
            return work.run(fraction -> updateProgress(fraction, 1));
        }
    }
}
