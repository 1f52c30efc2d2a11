package dev.espalier.editor.panels.debug;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.events.Events;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.BreakpointHit;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebuggerStatus;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldFeatures;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PoolRow;
import dev.espalier.ecs.internal.inspect.protocol.RpcReply;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.ConnectionState;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import javafx.beans.property.SimpleStringProperty;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.CheckBox;
import javafx.scene.control.Labeled;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DebugPanelTest extends UiTest {
    record Update() {}

    record Thunder(int volume) {}

    static final class Height {
        int cm = 10;
    }

    private static final Inspector.Options PATIENT =
            Inspector.Options.defaults().timeout(Duration.ofMinutes(1));

    private final World world = new World();
    private final Height height = new Height();
    private final Entity pear = world.spawn(height).rename("Pear").entity();
    private final Queue<Runnable> orders = new ConcurrentLinkedQueue<>();
    private volatile Inspector inspector;
    private ClientSession session;
    private Node root;

    @BeforeEach
    void startGame() {
        world.systems()
                .add("Growth", Update.class, update -> {
                    for (Runnable order = orders.poll(); order != null; order = orders.poll()) {
                        order.run();
                    }
                })
                .inFeature("Nature");
        inspector = Inspector.attach(world, PATIENT);
        ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
        Runnable frame = () -> {
            world.dispatch(new Update());
            world.tick();
        };
        var unused = loop.scheduleWithFixedDelay(frame, 0, 5, TimeUnit.MILLISECONDS);
        afterwards(() -> {
            loop.shutdownNow();
            inspector.close();
        });
        session = session(RemoteClient.connect(inspector.url()));
    }

    @Test
    void aBreakpointFromAFieldIsSwitchedOffAndOnAndEndsWithTheEditor() {
        DebugPanel panel = debugPanel();
        choose("It Changes");
        Node box = named("Break on changed(Height.cm), entity == 0v1");
        Fx.run(((ButtonBase) box)::fire);
        Fx.patiently().until(() -> onData() == 0);
        Fx.run(((ButtonBase) box)::fire);
        Fx.patiently().until(() -> onData() == 1);

        orders.add(() -> height.cm = 11);
        Fx.until(() -> panel.banner().isVisible() && session.selection().get().equals(List.of("0v1")));
        Fx.run(((ButtonBase) named("Hits section"))::fire);
        seen("Growth changed Height.cm of Pear (0v1) from 10 to 11");

        ClientSession other = session(RemoteClient.connect(inspector.url()));
        Fx.run(session::close);
        Fx.patiently()
                .until(() ->
                        state(other).breakpoints().isEmpty() && !state(other).paused());
    }

    @Test
    void afterARestartBreakpointsAreListedSwitchedOffAndPlotsAreGone() {
        debugPanel();
        choose("Plot");
        choose("It Changes on Any Entity");
        CheckBox box = (CheckBox) named("Break on changed(Height.cm)");
        inspector.close();
        Fx.until(() -> session.link().getValue() == ConnectionState.GONE && !box.isSelected());

        Inspector first = inspector;
        orders.add(() -> inspector = Inspector.attach(world, PATIENT));
        Fx.patiently().until(() -> !inspector.equals(first));
        Fx.run(() -> session.reconnect(RemoteClient.connect(inspector.url())));
        Fx.run(box::fire);
        Fx.patiently().until(() -> onData() == 1);
        assertThat(((Labeled) named("Plots section")).getText()).isEqualTo("Plots");
    }

    @Test
    void badTextIsExplainedWhereItWasTypedAndKept() {
        debugPanel();
        TextField text = (TextField) named("Breakpoint condition");
        Fx.run(() -> text.setText("changed(Height.km)"));
        Fx.run(((ButtonBase) named("Add the breakpoint"))::fire);

        seen("did you mean cm?");
        assertThat(Fx.<String>get(text::getText)).isEqualTo("changed(Height.km)");
    }

    @Test
    void aNumberIsPlottedAndTheLogFiltered() {
        debugPanel();
        choose("Plot");
        seen("now 10");
        orders.add(() -> height.cm = 42);
        seen("now 42");

        Fx.run(((ButtonBase) named("Log section"))::fire);
        seen("0 rows");
        orders.add(() -> {
            Events.of(world).dispatch(new Thunder(9));
            world.destroy(pear);
        });
        seen("Growth destroyed Pear (0v1)");
        TextField filter = (TextField) named("Filter the log");
        Fx.run(() -> filter.setText("thunder"));
        seen("1 row");
        seen("Growth delivered the event Thunder[volume=9]");
    }

    @Test
    void aConditionIsCompletedInABoxThatHasTheFocusAtOnce() {
        DebugPanel panel = debugPanel();
        TextField text = (TextField) named("Breakpoint condition");
        Fx.until(() -> !session.schema().getValue().types().isEmpty()
                && session.editable().get());
        clickOn(named("Hits section"));
        Fx.run(() -> {
            panel.commands().stream()
                    .filter(command -> command.title().equals("Add Breakpoint…"))
                    .forEach(command -> command.action().run());
            assertThat(root.getScene().getFocusOwner()).isSameAs(text);
        });
        write("cha")
                .type(KeyCode.TAB)
                .write("(heig")
                .type(KeyCode.TAB)
                .write(".")
                .type(KeyCode.TAB)
                .write(")");
        type(KeyCode.ENTER);

        named("Break on changed(Height.cm)");
    }

    @Test
    void aChangeOfAWholeComponentNamesTheFieldsThatDiffer() {
        Value row = JsonValueReader.parse("""
                [{"by": "system", "system": "Wind", "kind": "changed", "entity": "0v1", "component": "Body", "path": "",
                 "old": {"mass": 2, "at": {"x": 1, "y": 5}, "awake": false},
                 "new": {"mass": 2, "at": {"x": 3, "y": 5}, "awake": true}}]""");
        List<BreakpointHit> hits = new DebugHits(null, 0).encode().reader().apply(new RpcReply(row, new byte[0]));

        assertThat(DebugEvent.of(hits.get(0)).sentence())
                .isEqualTo("Wind changed Body.at.x of 0v1 from 1 to 3, and Body.awake from false to true");
    }

    @Test
    void aFeatureIsSwitchedOff() {
        root = showPanel(660, 120, () -> new SystemsPanel(session, new SimpleStringProperty("")))
                .node();
        Fx.run(((ButtonBase) named("Run the feature Nature"))::fire);

        Fx.patiently()
                .until(() -> Fx.await(() -> session.call(new WorldFeatures())).equals(Map.of("Nature", false)));
        assertThat(Fx.await(() -> session.call(new WorldSystems())).get(0).enabled())
                .as("the system's own switch")
                .isTrue();
    }

    @Test
    void thePoolThatGrewTheMostComesFirstEvenIfItIsNew() {
        PoolSizeHistory history = new PoolSizeHistory();
        history.add(List.of(pool("Arrow", 50), pool("Unused", 0)));
        history.add(List.of(pool("Arrow", 51), pool("Spark", 9), pool("Unused", 0)));

        assertThat(history.lines())
                .extracting(line -> line.name() + " " + line.growth())
                .containsExactly("Spark 9", "Arrow 1");
    }

    private static PoolRow pool(String name, int size) {
        return new PoolRow(name, size, "objects", 0);
    }

    private DebugPanel debugPanel() {
        DebugPanel panel = showPanel(660, 120, () -> new DebugPanel(session));
        root = panel.node();
        return panel;
    }

    private static DebuggerStatus state(ClientSession asker) {
        return Fx.await(() -> asker.call(new DebugState()));
    }

    private void choose(String title) {
        var target = new FieldActions.Target(Map.of("0v1", "Pear"), "Height", FieldPath.parse("cm"), Value.of(10));
        Fx.run(() -> session.fieldActions().of(target).stream()
                .filter(action -> action.title().equals(title))
                .findAny()
                .orElseThrow()
                .run()
                .run());
    }

    private Node named(String name) {
        return find(node -> name.equals(node.getAccessibleText()));
    }

    private void seen(String text) {
        find(node ->
                node instanceof Labeled label && String.valueOf(label.getText()).contains(text));
    }

    private Node find(Predicate<Node> test) {
        return Fx.present(() -> {
            root.applyCss();
            root.getParent().layout();
            return root.lookupAll("*").stream().filter(test).findAny();
        });
    }

    private long onData() {
        return state(session).breakpoints().stream()
                .filter(each -> !CrashModel.isAutomatic(each))
                .count();
    }
}
