package dev.espalier.ecs.internal.access;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.reflect.internal.values.ValueTrees;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Num;
import dev.espalier.reflect.value.Value;
import dev.espalier.reflect.value.ValueException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Watches the fields that the latest patch set, and reports the code that overwrites one within a few ticks. A number
 * that only goes on changing, as a position or a timer does, has not been overwritten.
 */
public final class OverwriteDetector {
    private static final int MAX_FIELDS = 8;

    /** A system with a fixed time step does not run in every tick. */
    private static final int WATCHED_TICKS = 4;

    /** How much of an edit must be lost in one jump. */
    private static final double MIN_LOST_SHARE = 0.5;

    /** How much smaller than that jump the next changes must be. */
    private static final double MAX_FOLLOWING_SHARE = 0.25;

    /** A drag sends many patches, and gets one notice. */
    private static final int QUIET_FRAMES = 300;

    private static final class Watch {
        final long entity;
        final PoolAccess pool;
        FieldPath path;
        Value old;
        Value seen;

        @Nullable
        String writer;

        double jump;
        int framesLeft = WATCHED_TICKS;

        Watch(long entity, PoolAccess pool, FieldPath path) {
            this.entity = entity;
            this.pool = pool;
            this.path = path;
            old = pool.read(entity, path);
            seen = old;
        }

        @Nullable
        Value read() {
            try {
                return pool.has(entity) ? pool.read(entity, path) : null;
            } catch (ValueException gone) {
                return null;
            }
        }
    }

    private final Consumer<String> notices;
    private List<Watch> watches = List.of();
    private String lastReported = "";
    private long lastReportedAt;

    OverwriteDetector(Consumer<String> notices) {
        this.notices = notices;
    }

    /** Applies a patch, and watches what it set in place of any earlier patch's fields. */
    public void around(WorldAccess world, List<Edit> edits, Runnable patch) {
        List<Watch> started = new ArrayList<>();
        for (Edit edit : edits.subList(0, Math.min(edits.size(), MAX_FIELDS))) {
            Value.Struct form = edit.toValue();
            if (form.get("op").equals(Value.of("set")) && form.get("path") instanceof Value.Text path) {
                try {
                    long entity = WorldLookup.entityOrGlobals(
                            world, form.get("entity").asText());
                    started.add(new Watch(
                            entity,
                            WorldLookup.poolHolding(
                                    world, entity, form.get("component").asText()),
                            FieldPath.parse(path.value())));
                } catch (EcsException | ValueException | IllegalArgumentException notThereYet) {
                    // The patch makes this place itself, or will be refused with a better message.
                }
            }
        }
        patch.run();
        started.removeIf(watch -> !narrow(watch));
        watches = started;
    }

    /** Goes down to the first field that the edit changed, and says whether there is one. */
    private static boolean narrow(Watch watch) {
        Value written = watch.read();
        while (written instanceof Value.Struct now && watch.old instanceof Value.Struct before && !now.equals(before)) {
            String key = now.fields().keySet().stream()
                    .filter(each -> !each.startsWith("$") && !now.get(each).equals(before.get(each)))
                    .findFirst()
                    .orElse(null);
            if (key == null) {
                break;
            }
            watch.path = watch.path.key(key);
            watch.old = before.get(key);
            written = now.get(key);
        }
        watch.seen = Objects.requireNonNullElse(written, watch.old);
        return !watch.seen.equals(watch.old);
    }

    public boolean isWatching() {
        return !watches.isEmpty();
    }

    /** Compares the fields. The writer is the code that has run since the last look, or null for an edit. */
    public void look(@Nullable String writer) {
        if (isWatching()) {
            watches.removeIf(watch -> !staysSuspect(watch, writer));
        }
    }

    private static boolean staysSuspect(Watch watch, @Nullable String writer) {
        Value before = watch.seen;
        Value now = watch.read();
        if (now == null || now.equals(before) || writer == null) {
            return before.equals(now);
        }
        watch.seen = now;
        boolean numbers = now instanceof Num && before instanceof Num && watch.old instanceof Num;
        double change = numbers ? Math.abs(now.asDouble() - before.asDouble()) : 0;
        if (watch.writer != null) {
            return change <= MAX_FOLLOWING_SHARE * watch.jump;
        }
        // The game adding to a collection leaves the edit in it.
        boolean lost = numbers
                ? change >= MIN_LOST_SHARE * Math.abs(before.asDouble() - watch.old.asDouble())
                : now.equals(watch.old) || !(now instanceof Value.Items || now instanceof Value.Struct);
        watch.writer = writer;
        watch.jump = change;
        watch.framesLeft = WATCHED_TICKS;
        return lost;
    }

    /** Until a field changes, only ticks count, so an edit that is made in a pause is watched when the game resumes. */
    public void frameEnded(WorldAccess world, boolean ticked) {
        if (!isWatching()) {
            return;
        }
        watches.forEach(watch -> watch.framesLeft -= ticked || watch.writer != null ? 1 : 0);
        watches.stream()
                .filter(watch -> watch.framesLeft <= 0 && watch.writer != null)
                .findFirst()
                .ifPresent(watch -> report(world, watch));
        watches.removeIf(watch -> watch.framesLeft <= 0);
    }

    private void report(WorldAccess world, Watch watch) {
        String owner =
                watch.entity == WorldAccess.GLOBALS ? "the globals" : WorldLookup.describe(world.tree(), watch.entity);
        String notice = watch.writer + " overwrote "
                + ValueTrees.place(watch.pool.type().shortName(), watch.path) + " of " + owner
                + " right after the edit";
        if (!notice.equals(lastReported) || world.loop().frames() - lastReportedAt > QUIET_FRAMES) {
            lastReported = notice;
            lastReportedAt = world.loop().frames();
            notices.accept(notice);
        }
    }

    public void clear() {
        watches = List.of();
    }
}
