package dev.espalier.ecs.internal.archive.model;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.reflect.internal.io.HeapSpace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Collects the problems of one file. */
public final class ProblemCollector {
    /** Beyond this many, problems are only counted, so that a bad file cannot cost more than a good one. */
    private static final int MAX_LISTED = 10_000;

    private final String file;
    private final List<ArchiveProblem> found = new ArrayList<>();
    private int unlisted;
    private int errors;
    private @Nullable ArchiveProblem firstError;
    private @Nullable ArchiveProblem firstGap;

    /** A line and column, from 1. */
    public record Position(int line, int column) {
        public static final Position UNKNOWN = new Position(0, 0);
    }

    public ProblemCollector(String file) {
        this.file = file;
    }

    /** Returns a copy with the same problems, for an attempt that may be abandoned. */
    public ProblemCollector copy() {
        ProblemCollector copy = new ProblemCollector(file);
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
            firstError = problem(ArchiveProblem.Severity.ERROR, where.get(), entity, message);
        }
        add(ArchiveProblem.Severity.ERROR, where, entity, message);
    }

    public void warning(Supplier<Position> where, @Nullable String entity, String message) {
        add(ArchiveProblem.Severity.WARNING, where, entity, message);
    }

    public void loss(Supplier<Position> where, @Nullable String entity, String message) {
        add(ArchiveProblem.Severity.LOSS, where, entity, message);
    }

    /** Reports something that is missing, such as a prefab. A tool keeps a placeholder, and a game refuses the file. */
    public void gap(Supplier<Position> where, @Nullable String entity, String message) {
        if (firstGap == null) {
            firstGap = problem(ArchiveProblem.Severity.WARNING, where.get(), entity, message);
        }
        warning(where, entity, message);
    }

    public @Nullable ArchiveProblem firstGap() {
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
        ArchiveProblem problem = problem(ArchiveProblem.Severity.ERROR, where, null, message);
        errors++;
        found.add(problem);
        return new EcsException(reason, problem.toString());
    }

    /** The same, for an error of the whole file. */
    public EcsException fatal(EcsException.Reason reason, String message) {
        return fatal(reason, Position.UNKNOWN, message);
    }

    /** Returns the exception for a read that ran out of memory. Call it once all that the read allocated is garbage. */
    public EcsException outOfMemory(OutOfMemoryError e) {
        EcsException refusal = fatal(EcsException.Reason.TOO_LARGE, HeapSpace.refusal("the file"));
        return new EcsException(refusal.reason(), refusal.getMessage(), e);
    }

    private void add(
            ArchiveProblem.Severity severity, Supplier<Position> where, @Nullable String entity, String message) {
        if (found.size() < MAX_LISTED) {
            found.add(problem(severity, where.get(), entity, message));
        } else {
            unlisted++;
        }
    }

    private ArchiveProblem problem(
            ArchiveProblem.Severity severity, Position where, @Nullable String entity, String message) {
        return new ArchiveProblem(severity, file, where.line(), where.column(), entity, message);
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
    public List<ArchiveProblem> list() {
        List<ArchiveProblem> all = new ArrayList<>(found);
        all.sort(Comparator.comparingInt(ArchiveProblem::line).thenComparingInt(ArchiveProblem::column));
        if (unlisted > 0) {
            ArchiveProblem.Severity worst =
                    errors > 0 ? ArchiveProblem.Severity.ERROR : ArchiveProblem.Severity.WARNING;
            all.add(problem(worst, Position.UNKNOWN, null, unlisted + " more problems are not listed"));
        }
        return List.copyOf(all);
    }
}
