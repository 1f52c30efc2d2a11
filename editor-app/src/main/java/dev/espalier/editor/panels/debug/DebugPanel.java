package dev.espalier.editor.panels.debug;

import static dev.espalier.editor.document.session.EditorCommand.ALWAYS;
import static dev.espalier.editor.document.session.EditorCommand.Menu.ENTITY;
import static dev.espalier.editor.document.session.EditorCommand.Menu.VIEW;
import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.ecs.internal.inspect.objects.ObjectFieldAddress;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugPlot;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugStep;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.FieldWriters;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.PlotSeries;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectPlot;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.query.FieldLocation;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.document.session.EditorPanel;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.FieldActions.Action;
import dev.espalier.editor.document.session.FieldActions.Target;
import dev.espalier.editor.ui.theme.EditorTheme;
import dev.espalier.editor.ui.widgets.Widgets;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import javafx.beans.binding.Bindings;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.ObservableList;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ToggleButton;
import javafx.scene.layout.BorderPane;
import javafx.scene.layout.VBox;

/** Breakpoints, writers, plots, pool sizes and the log of a running world, one section at a time. */
public final class DebugPanel implements EditorPanel {
    private static final String BREAK = "Break When";
    /** How many of the selected entities a breakpoint may name, and how many get a card each. */
    private static final int MAX_NAMED = 64;

    private static final int MAX_CARDS = 4;

    private enum Section {
        BREAKPOINTS("Breakpoints"),
        HITS("Hits"),
        WRITERS("Writers"),
        PLOTS("Plots"),
        POOLS("Pool sizes"),
        LOG("Log");

        private final String title;

        Section(String title) {
            this.title = title;
        }
    }

    private final ClientSession session;
    private final BreakpointsModel breakpoints;
    private final BreakpointsView breakpointsView;
    private final PinnedFields<FieldWriters> writers;
    private final PinnedFields<PlotSeries> plots;
    private final PoolSizesView pools;
    private final EventLogView log;
    private final BreakpointHitBanner banner;
    private final VBox banners;
    private final BorderPane root = Widgets.styled(new BorderPane(), "debug");
    private final Map<Section, Node> views = new EnumMap<>(Section.class);
    private final ObjectProperty<Section> section = new SimpleObjectProperty<>(Section.BREAKPOINTS);
    private Runnable toFront = () -> {};
    private boolean shown;

    public DebugPanel(ClientSession session) {
        this.session = session;
        breakpoints = new BreakpointsModel(session);
        CrashModel crashes = new CrashModel(session, breakpoints.state);
        breakpointsView = new BreakpointsView(session, breakpoints, crashes.stops);
        writers = new PinnedFields<>(session);
        plots = new PinnedFields<>(session);
        pools = new PoolSizesView(session);
        log = new EventLogView(session);
        banner = new BreakpointHitBanner(session, breakpoints, this::stepSystem);
        banners = new VBox(new CrashBanner(session, crashes), banner);
        root.setLeft(Widgets.styled(
                new VBox(
                        counted(tab(Section.BREAKPOINTS, breakpointsView), breakpoints.rows),
                        counted(tab(Section.HITS, hits()), breakpoints.hits),
                        counted(tab(Section.WRITERS, PinnedFieldCards.writers(writers, session)), writers.all),
                        counted(tab(Section.PLOTS, PinnedFieldCards.plots(plots)), plots.all),
                        tab(Section.POOLS, pools.node()),
                        tab(Section.LOG, log.node())),
                "debug-sections"));
        root.setMinSize(0, 0);
        root.getStylesheets().add(sheet());

        section.subscribe(now -> update());
        session.fieldActions().offer(this::actions);
        session.fieldActions().offerForObjects(this::objectActions);
        session.link().subscribe((before, now) -> {
            // In the next world, the same handles mean other entities.
            if (before == ConnectionState.GONE) {
                writers.clear();
                plots.clear();
                breakpoints.hits.clear();
                pools.restart();
            }
        });
    }

    static String sheet() {
        return EditorTheme.sheet(DebugPanel.class, "debug.css");
    }

    /** The banner that says why the game is stopped. It belongs above the whole tab. */
    public Node banner() {
        return banners;
    }

    /** The system after which the game's thread is held, or the empty text. */
    public ObservableValue<String> heldAfter() {
        return breakpoints.state.map(state -> Objects.toString(state.position().heldAfter(), ""));
    }

    /** Sets the action that brings this panel to the front of its dock. */
    public void onRaise(Runnable raise) {
        toFront = raise;
    }

    /** Gives a hit a button that selects its entity and passes on its tick. */
    public void onShowInTimeline(LongConsumer showTick) {
        banner.onShowInTimeline(showTick);
    }

    @Override
    public Node node() {
        return root;
    }

    @Override
    public void setShown(boolean now) {
        shown = now;
        update();
    }

    @Override
    public void close() {
        setShown(false);
        pools.close();
    }

    @Override
    public List<EditorCommand> commands() {
        var selected = Bindings.createBooleanBinding(
                () -> session.editable().get()
                        && fewSelected(session.selection().get()),
                session.editable(),
                session.selection().entities());
        List<EditorCommand> commands = new ArrayList<>(List.of(
                WORLD.command("Step One System", "F8", session.editable(), this::stepSystem),
                WORLD.command("Add Breakpoint…", "F9", session.editable(), () -> propose("")),
                WORLD.command(
                        "Remove All Breakpoints",
                        Bindings.isNotEmpty(breakpoints.rows).and(session.editable()),
                        breakpoints::removeAll),
                ENTITY.command(
                        "Break When Destroyed",
                        selected,
                        () -> set("destroyed(), " + only(session.selection().get()), ""))));
        for (Section each : Section.values()) {
            String title = "Debug > " + (each == Section.POOLS ? "Pool Sizes" : each.title);
            commands.add(VIEW.command(title, ALWAYS, () -> open(each)));
        }
        return commands;
    }

    private Node hits() {
        Button clear = Widgets.button("Clear", "Clear the hits", breakpoints.hits::clear);
        clear.disableProperty().bind(Bindings.isEmpty(breakpoints.hits));
        return Widgets.column(
                new DebugEventList(
                        "Hits",
                        "Each hit of a breakpoint is listed here, with the system and the line that did it.",
                        breakpoints.hits,
                        session),
                Widgets.row(
                        "debug-bar",
                        Widgets.label("Newest first. Click one to select its entity.", "muted"),
                        Widgets.spacer(),
                        clear));
    }

    private ToggleButton tab(Section which, Node view) {
        views.put(which, view);
        ToggleButton button = Widgets.named(new ToggleButton(which.title), which.title + " section");
        return Widgets.selector(button, section, which, section::set);
    }

    private static ToggleButton counted(ToggleButton button, ObservableList<?> items) {
        String title = button.getText();
        items.subscribe(() -> button.setText(items.isEmpty() ? title : title + " (" + items.size() + ")"));
        return button;
    }

    private void update() {
        root.setCenter(views.get(section.get()));
        breakpoints.setShown(shown && (section.get() == Section.BREAKPOINTS || section.get() == Section.HITS));
        pools.setShown(shown && section.get() == Section.POOLS);
        log.setShown(shown && section.get() == Section.LOG);
    }

    private void open(Section which) {
        section.set(which);
        toFront.run();
    }

    private void stepSystem() {
        breakpoints.send("Could not step", new DebugStep(RpcCall.OWN_STREAM));
    }

    private void propose(String start) {
        open(Section.BREAKPOINTS);
        breakpointsView.propose(start);
    }

    private void set(String expr, String about) {
        open(Section.BREAKPOINTS);
        session.reportFailure("Could not set the breakpoint", breakpoints.add(expr, about));
    }

    private List<Action> actions(Target target) {
        boolean global = target.entities().containsKey(Edit.GLOBALS);
        boolean may = session.editable().get();
        boolean few = may && fewSelected(target.entities().keySet());
        String field = FieldLocation.format(target.component(), global, target.path());
        String whole = FieldLocation.format(target.component(), global, FieldPath.root());
        String on = global ? "" : ", " + only(target.entities().keySet());
        String about = global ? "" : String.join(", ", target.entities().values());
        List<Action> actions = new ArrayList<>();
        actions.add(new Action(BREAK, "It Changes", few, () -> set("changed(" + field + ")" + on, about)));
        if (!global) {
            actions.add(new Action(BREAK, "It Changes on Any Entity", may, () -> set("changed(" + field + ")", "")));
            actions.add(new Action(BREAK, "It Meets a Condition…", may, () -> propose(field + " ")));
            actions.add(new Action(
                    BREAK, "Any Entity Gains " + target.component(), may, () -> set("added(" + whole + ")", "")));
        }
        actions.add(new Action(
                BREAK, target.component() + " Is Removed", few, () -> set("removed(" + whole + ")" + on, about)));
        actions.add(new Action(null, "Who Writes This?", true, () -> whoWrites(target, field, global)));
        if (!global) {
            actions.add(new Action(null, "Who Writes This on Any Entity?", true, () -> {
                writers.add(field + " of any entity", new DebugWriters(field, null));
                open(Section.WRITERS);
            }));
        }
        actions.addAll(
                plotActions(target.value(), part -> plot(target, target.path().then(part), global)));
        return actions;
    }

    private List<Action> objectActions(FieldActions.ObjectTarget target) {
        List<Action> actions = new ArrayList<>();
        if (!target.address().path().isRoot()) {
            String field = new ObjectFieldAddress(
                            target.address().root(), target.address().path())
                    .toString();
            actions.add(
                    new Action(BREAK, "It Changes", session.editable().get(), () -> set("changed(" + field + ")", "")));
            actions.add(new Action(null, "Who Writes This?", true, () -> {
                writers.add(target.title(), new DebugWriters(field, null));
                open(Section.WRITERS);
            }));
        }
        actions.addAll(plotActions(target.value(), part -> {
            plots.add(
                    part.isRoot() ? target.title() : target.title() + "." + part,
                    new ObjectPlot(
                            target.address().root(), target.address().path().then(part)));
            open(Section.PLOTS);
        }));
        return actions;
    }

    /** Offers a number, or the numbers directly inside an object. {@code plot} is given the path from the value. */
    private static List<Action> plotActions(Value value, Consumer<FieldPath> plot) {
        if (value instanceof Value.Struct parts) {
            return parts.fields().entrySet().stream()
                    .filter(part -> PlottedNumbers.isNumber(part.getValue()))
                    .limit(MAX_NAMED)
                    .map(Map.Entry::getKey)
                    .map(key -> new Action(
                            "Plot",
                            key,
                            true,
                            () -> plot.accept(FieldPath.root().key(key))))
                    .toList();
        }
        return PlottedNumbers.isNumber(value)
                ? List.of(new Action(null, "Plot", true, () -> plot.accept(FieldPath.root())))
                : List.of();
    }

    private void whoWrites(Target target, String field, boolean global) {
        cards(target)
                .forEach(it -> writers.add(title(field, it.getValue(), global), new DebugWriters(field, it.getKey())));
        open(Section.WRITERS);
    }

    private void plot(Target target, FieldPath path, boolean global) {
        String field = FieldLocation.format(target.component(), global, path);
        cards(target).forEach(it -> plots.add(title(field, it.getValue(), global), new DebugPlot(field, it.getKey())));
        open(Section.PLOTS);
    }

    private static List<Map.Entry<String, String>> cards(Target target) {
        return target.entities().entrySet().stream().limit(MAX_CARDS).toList();
    }

    private static String title(String field, String name, boolean global) {
        return global ? field : field + " of " + name;
    }

    private static boolean fewSelected(Collection<String> entities) {
        return !entities.isEmpty() && entities.size() <= MAX_NAMED;
    }

    private static String only(Collection<String> entities) {
        return entities.stream().map(entity -> "entity == " + entity).collect(Collectors.joining(" || "));
    }
}
