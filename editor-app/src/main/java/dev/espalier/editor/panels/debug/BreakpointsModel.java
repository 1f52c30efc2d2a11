package dev.espalier.editor.panels.debug;

import dev.espalier.ecs.internal.inspect.debug.BreakpointStopMode;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebuggerStatus;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.LoopPosition;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.ui.tasks.LatestSubscription;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleLongProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;
import org.jspecify.annotations.Nullable;

/** A world's breakpoints and their hits. One that is switched off, or whose game has gone, is known only here. */
final class BreakpointsModel {
    private static final int MAX_HITS = 500;
    private static final DebuggerStatus UNKNOWN =
            new DebuggerStatus(new LoopPosition(0, null), false, List.of(), 0, null);

    /** One breakpoint. */
    static final class Row {
        final String expr;
        final BreakpointStopMode stop;
        final BooleanProperty on = new SimpleBooleanProperty();
        final SimpleLongProperty hits = new SimpleLongProperty();
        final SimpleStringProperty problem = new SimpleStringProperty("");
        /** The entities that the handles in its text stand for. */
        final SimpleStringProperty about = new SimpleStringProperty("");

        private int id;

        private Row(String expr, BreakpointStopMode stop) {
            this.expr = expr;
            this.stop = stop;
        }
    }

    final ObservableList<Row> rows = FXCollections.observableArrayList();
    /** Newest first. */
    final ObservableList<DebugEvent> hits = FXCollections.observableArrayList();
    /** Where new breakpoints stop. */
    final ObjectProperty<BreakpointStopMode> stop = new SimpleObjectProperty<>(BreakpointStopMode.TICK);

    final ObjectProperty<DebuggerStatus> state = new SimpleObjectProperty<>(UNKNOWN);
    /** The hit at which the game is stopped. */
    final ObjectProperty<Optional<DebugEvent>> current = new SimpleObjectProperty<>(Optional.empty());

    private final ClientSession session;
    // A state that was requested before one of these was cleared still lists it.
    private final Set<Integer> cleared = new HashSet<>();
    private final LatestSubscription watch = new LatestSubscription();
    private @Nullable DebugEvent lastStop;
    private long fetched;
    private final LatestTaskRunner fetches = new LatestTaskRunner();
    private boolean shown;

    BreakpointsModel(ClientSession session) {
        this.session = session;
        session.info().map(WorldStatus::paused).subscribe(paused -> follow());
        session.link().subscribe((before, now) -> {
            if (now == ConnectionState.GONE) {
                forgetWorld();
            }
        });
    }

    void setShown(boolean now) {
        shown = now;
        follow();
    }

    /** Fails with the world's error message if the text is invalid. */
    CompletableFuture<Void> add(String expr, String about) {
        return arm(expr.strip(), stop.get()).thenAccept(row -> row.about.set(about));
    }

    void setOn(Row row, boolean on) {
        if (on) {
            session.reportFailure("Could not set the breakpoint", arm(row.expr, row.stop));
        } else if (row.on.get()) {
            cleared.add(row.id);
            row.on.set(false);
            send("Could not clear the breakpoint", new DebugClear(row.id));
        }
    }

    void remove(Row row) {
        setOn(row, false);
        rows.remove(row);
        follow();
    }

    void removeAll() {
        List.copyOf(rows).forEach(this::remove);
    }

    void send(String failure, RpcCall<?> request) {
        session.reportFailure(failure, session.call(request));
    }

    private CompletableFuture<Row> arm(String expr, BreakpointStopMode where) {
        Optional<Row> same = find(expr, where).filter(row -> row.on.get());
        if (same.isPresent()) {
            return CompletableFuture.completedFuture(same.get());
        }
        return session.call(new DebugBreak(expr, where.word(), RpcCall.OWN_STREAM))
                .thenApply(added -> {
                    Row row = rowOf(added.id(), expr, where);
                    follow();
                    return row;
                });
    }

    private Optional<Row> find(String expr, BreakpointStopMode where) {
        return rows.stream()
                .filter(row -> row.expr.equals(expr) && row.stop == where)
                .findFirst();
    }

    private Row rowOf(int id, String expr, BreakpointStopMode where) {
        Row found = rows.stream()
                .filter(row -> row.id == id)
                .findFirst()
                .or(() -> find(expr, where).filter(row -> !row.on.get()))
                .orElseGet(() -> {
                    rows.add(new Row(expr, where));
                    return rows.get(rows.size() - 1);
                });
        found.id = id;
        found.on.set(true);
        return found;
    }

    /** A pause may come from another client's breakpoint, so a pause also makes this check for hits. */
    private void follow() {
        boolean wanted = shown || !rows.isEmpty() || session.info().getValue().paused();
        // The tab's banner says why a world does not answer.
        watch.keep(wanted, () -> session.watch(new DebugState(), this::arrived, error -> {}));
        if (!wanted) {
            state.set(UNKNOWN);
            findCurrent();
        }
    }

    private void arrived(DebuggerStatus now) {
        Set<Row> listed = new HashSet<>();
        for (BreakpointStatus each : now.breakpoints()) {
            boolean hidden = CrashModel.isAutomatic(each) && rows.stream().noneMatch(row -> row.id == each.id());
            if (!hidden && !cleared.contains(each.id())) {
                Row row = rowOf(each.id(), each.expr(), BreakpointStopMode.of(each.stop()));
                row.hits.set(each.hits());
                row.problem.set(Objects.toString(each.problem(), ""));
                listed.add(row);
            }
        }
        rows.forEach(row -> row.on.set(listed.contains(row)));
        state.set(now);
        findCurrent();
        fetches.run(this::fetch);
    }

    /** After a failure, the next state asks again. */
    private CompletableFuture<?> fetch() {
        if (state.get().lastHit() <= fetched) {
            return CompletableFuture.completedFuture(false);
        }
        return session.call(new DebugHits(null, fetched)).thenAccept(newHits -> {
            if (!newHits.isEmpty()) {
                take(newHits);
                fetches.run(this::fetch);
            }
        });
    }

    private void take(List<BreakpointHit> newHits) {
        fetched = newHits.get(newHits.size() - 1).number();
        List<DebugEvent> newestFirst =
                new ArrayList<>(newHits.stream().map(DebugEvent::of).toList());
        Collections.reverse(newestFirst);
        hits.addAll(0, newestFirst);
        hits.remove(Math.min(MAX_HITS, hits.size()), hits.size());
        // Of the hits in the tick that stopped the game, the first is the likeliest cause of the rest.
        List<DebugEvent> stops =
                newHits.stream().filter(this::stops).map(DebugEvent::of).toList();
        stops.stream()
                .filter(hit -> hit.tick() == stops.get(stops.size() - 1).tick())
                .findFirst()
                .ifPresent(hit -> lastStop = hit);
        findCurrent();
    }

    private boolean stops(BreakpointHit hit) {
        return hit.exception() == null
                && rows.stream().anyMatch(row -> row.id == hit.id() && row.stop != BreakpointStopMode.NEVER);
    }

    private void findCurrent() {
        DebuggerStatus now = state.get();
        LoopPosition at = now.position();
        Optional<DebugEvent> found = Optional.ofNullable(lastStop)
                .filter(hit -> now.paused()
                        && (at.tick() == hit.tick() || (at.tick() == hit.tick() + 1 && at.heldAfter() == null)));
        if (!found.equals(current.get())) {
            current.set(found);
            found.ifPresent(hit -> hit.reveal(session.selection()));
        }
    }

    private void forgetWorld() {
        for (Row row : rows) {
            row.id = 0;
            row.on.set(false);
            row.about.set("");
        }
        cleared.clear();
        fetched = 0;
        lastStop = null;
        state.set(UNKNOWN);
        findCurrent();
    }
}
