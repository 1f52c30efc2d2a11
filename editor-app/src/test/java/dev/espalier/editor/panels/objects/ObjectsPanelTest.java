package dev.espalier.editor.panels.objects;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.View1;
import dev.espalier.ecs.World;
import dev.espalier.ecs.WorldSystem;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ObjectAddress;
import dev.espalier.ecs.internal.inspect.protocol.ObjectMessages.ValueForm;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.LocalValueBinding;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.RemoteClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import javafx.event.ActionEvent;
import javafx.scene.Node;
import javafx.scene.control.ButtonBase;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ObjectsPanelTest extends UiTest {
    record Leaf() {}

    static final class Growth implements WorldSystem {
        final int[] rings = IntStream.range(0, 1000).toArray();
        volatile int rate = 3;
        View1<Leaf> leaves;

        @Override
        public void subscribe(World world, Inbox inbox) {
            leaves = world.view(Leaf.class);
        }
    }

    private final Growth growth = new Growth();
    private ClientSession session;
    private ObjectsPanel panel;

    @BeforeEach
    void startGame() {
        World world = new World();
        world.spawn(new Leaf()).rename("Top leaf");
        world.systems().add("Growth", growth);
        Inspector inspector =
                Inspector.attach(world, Inspector.Options.defaults().timeout(Duration.ofMinutes(1)));
        ScheduledExecutorService loop = Executors.newSingleThreadScheduledExecutor();
        var unused = loop.scheduleWithFixedDelay(world::tick, 0, 5, TimeUnit.MILLISECONDS);
        afterwards(() -> {
            loop.shutdownNow();
            inspector.close();
        });
        session = session(RemoteClient.connect(inspector.url()));
        panel = showPanel(400, 700, () -> new ObjectsPanel(session, home, "garden"));
    }

    private Node named(String name) {
        return Fx.present(() -> panel.node().lookupAll("*").stream()
                .filter(node -> name.equals(node.getAccessibleText()))
                .findFirst());
    }

    private void press(String name) {
        Fx.run(((ButtonBase) named(name))::fire);
    }

    @Test
    void aSystemsFieldsAreLivePagedAndEditedWithUndo() {
        Fx.run(() -> panel.showSystem("Growth"));
        named("Query Leaf");
        TextField rate = (TextField) named("Growth rate");
        growth.rate = 4;
        Fx.until(() -> rate.getText().equals("4"));

        clickOn(rate);
        Fx.run(rate::selectAll);
        write("9").type(KeyCode.ENTER);
        Fx.until(() -> growth.rate == 9);
        Fx.run(session.history()::undo);
        Fx.until(() -> growth.rate == 4 && rate.getText().equals("4"));

        press("Open or close Growth rings");
        named("Growth rings[49]");
        press("Growth rings next page");
        assertThat(Fx.<String>get(((TextField) named("Growth rings[99]"))::getText))
                .isEqualTo("99");
    }

    @Test
    void aFieldWhoseDefaultOnlyTheGameKnowsCannotBeReset() {
        FieldModel rate = Fx.get(() -> {
            FormFieldHost.Description about =
                    new FormFieldHost.Description("rate", "", "int", new ValueForm("int", null), List.of(), true);
            FieldModel field = new FormFieldHost(session, about, () -> {})
                    .field(new LocalValueBinding(Value.of(3), entity -> entity, value -> {}), "rate");
            field.update(List.of(Value.of(3)));
            return field;
        });

        assertThat(Fx.get(rate::isEditable)).isTrue();
        assertThat(Fx.get(() -> ValueReplacer.hasDefault(rate))).isFalse();
    }

    @Test
    void aFieldThatWasFoundIsKeptAsAFavouriteOfThatGameAlone() {
        TextField search = (TextField) named("Search objects");
        Fx.run(() -> {
            search.setText("rate");
            search.fireEvent(new ActionEvent());
        });
        named("Growth rate");
        ObjectAddress rate = new ObjectAddress("system:Growth", FieldPath.parse("rate"));
        Fx.run(() -> {
            search.clear();
            session.fieldActions()
                    .of(new FieldActions.ObjectTarget(rate, "rate", Value.of(3)))
                    .get(0)
                    .run()
                    .run();
        });
        named("Growth rate");
        assertThat(stored("garden")).containsExactly(rate);
        assertThat(stored("another game")).isEmpty();
    }

    private List<ObjectAddress> stored(String program) {
        ObjectFavourites favourites = new ObjectFavourites(home, program, () -> {});
        return Fx.await(() -> favourites.load().thenApply(done -> favourites.all()));
    }
}
