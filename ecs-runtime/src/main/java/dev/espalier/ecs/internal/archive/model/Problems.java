package dev.espalier.ecs.internal.archive.model;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.limit.Heap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the problems of one file. */
public final class Problems {
    /** Beyond this many, problems are only counted, so that a bad file cannot cost more than a good one. */
    private static final int LISTED = 10_000;

    private final String file;
    private final List<Problem> found = new ArrayList<>();
    private int unlisted;
    private int errors;
    private @Nullable Problem firstError;
    private @Nullable Problem firstGap;

    /** A line and column, from 1. */
    public record Position(int line, int column) {
        public static final Position UNKNOWN = new Position(0, 0);
    }

    public Problems(String file) {
        this.file = file;
    }

    /** Returns a copy with the same problems, for an attempt that may be abandoned. */
    public Problems copy() {
        Problems copy = new Problems(file);
        copy.found.addAll(found);
        copy.unlisted = unlisted;
        copy.errors = errors;
        copy.firstError = firstError;
        copy.firstGap = firstGap;
        return copy;
    }

    /** The file's name in messages. */
    public String file() {
        return file;
    }

    public void error(Supplier<Position> where, @Nullable String entity, String message) {
        errors++;
        if (firstError == null) {
            firstError = problem(Problem.Severity.ERROR, where.get(), entity, message);
        }
        add(Problem.Severity.ERROR, where, entity, message);
    }

    public void warning(Supplier<Position> where, @Nullable String entity, String message) {
        add(Problem.Severity.WARNING, where, entity, message);
    }

    /** Reports something that is missing, such as a prefab. A tool keeps a placeholder, and a game refuses the file. */
    public void gap(Supplier<Position> where, @Nullable String entity, String message) {
        if (firstGap == null) {
            firstGap = problem(Problem.Severity.WARNING, where.get(), entity, message);
        }
        warning(where, entity, message);
    }

    public @Nullable Problem firstGap() {
        return firstGap;
    }

    /** Refuses the file if it has a {@link #gap}, naming the first. */
    public void refuseGaps() {
        if (firstGap != null) {
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, firstGap.toString());
        }
    }

    /** Reports an error that ends the reading, and returns the exception to throw. */
    public EcsException fatal(EcsException.Reason reason, Position where, String message) {
        Problem problem = problem(Problem.Severity.ERROR, where, null, message);
        errors++;
        found.add(problem);
        return new EcsException(reason, problem.toString());
    }

    /** Returns the exception for a read that ran out of memory. Call it once all that the read allocated is garbage. */
    public EcsException outOfMemory(OutOfMemoryError e) {
        EcsException refusal = fatal(EcsException.Reason.TOO_LARGE, Position.UNKNOWN, Heap.refusal("the file"));
        return new EcsException(refusal.reason(), refusal.getMessage(), e);
    }

    private void add(Problem.Severity severity, Supplier<Position> where, @Nullable String entity, String message) {
        if (found.size() < LISTED) {
            found.add(problem(severity, where.get(), entity, message));
        } else {
            unlisted++;
        }
    }

    private Problem problem(Problem.Severity severity, Position where, @Nullable String entity, String message) {
        return new Problem(severity, file, where.line(), where.column(), entity, message);
    }

    /** Refuses the file if it has an error, naming the first. */
    public void refuseErrors() {
        if (firstError != null) {
            String more = errors == 1
                    ? ""
                    : " (and " + (errors - 1) + " more; espalier validate lists those that show without the game)";
            throw new EcsException(EcsException.Reason.BAD_ARCHIVE, firstError + more);
        }
    }

    /** Returns the problems in line order. */
    public List<Problem> list() {
        List<Problem> all = new ArrayList<>(found);
        all.sort(Comparator.comparingInt(Problem::line).thenComparingInt(Problem::column));
        if (unlisted > 0) {
            Problem.Severity worst = errors > 0 ? Problem.Severity.ERROR : Problem.Severity.WARNING;
            all.add(problem(worst, Position.UNKNOWN, null, unlisted + " more problems are not listed"));
        }
        return List.copyOf(all);
    }
}
