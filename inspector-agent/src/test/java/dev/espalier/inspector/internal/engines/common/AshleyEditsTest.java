package dev.espalier.inspector.internal.engines.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.EntityListener;
import com.badlogic.ashley.core.Family;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.graphics.g2d.TextureRegion;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.utils.Pool;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.engines.ashley.AshleyAdapter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Patches on a {@code PooledEngine}, with no agent between. A scene2d actor stands for any resource that a game frees. */
class AshleyEditsTest {
    public static final class LookComponent implements Component, Pool.Poolable {
        public final Vector2 scale = new Vector2(1, 1);
        public String name;
        public TextureRegion region;
        public Entity owner;

        @Override
        public void reset() {
            scale.set(1, 1);
            region = null;
        }
    }

    public static final class Widget implements Component, Pool.Poolable {
        public transient Actor actor;
        public int size;

        @Override
        public void reset() {
            actor.setName("freed");
        }
    }

    public static final class Transform implements Component {
        public float x;
    }

    public static final class Unmet implements Component {
        public int coins;
    }

    public static final class Aim implements Component {
        final Vector2 direction;

        Aim(float x) {
            direction = new Vector2(x, 0);
        }
    }

    public static final class Picture implements Component {
        final TextureRegion region;

        Picture(TextureRegion region) {
            this.region = region;
        }
    }

    public static final class Player implements Component {}

    private final PooledEngine engine = new PooledEngine();
    private final Entity entity = engine.createEntity();
    private final LookComponent look = engine.createComponent(LookComponent.class);
    private final TextureRegion region = new TextureRegion();
    private ForeignWorld world;

    private String start(Component... others) {
        look.region = region;
        look.owner = entity;
        look.scale.set(2, 3);
        entity.add(look);
        List.of(others).forEach(entity::add);
        engine.addEntity(entity);
        world = follow(engine);
        return HandleBits.text(world.entities().next(0));
    }

    private static ForeignWorld follow(Engine engine) {
        ForeignWorld world = ForeignWorld.following(roster -> new AshleyAdapter(engine, roster));
        world.endFrame();
        return world;
    }

    private Widget widget() {
        Widget widget = engine.createComponent(Widget.class);
        widget.actor = new Actor();
        return widget;
    }

    private List<Edit> apply(Edit edit) {
        return PatchApplier.apply(world, List.of(edit), false).undo();
    }

    @Test
    void undoGivesBackTheVeryComponentsAndTheListenersOfTheEntitysSignals() {
        String it = start();
        List<String> heard = new ArrayList<>();
        entity.componentAdded.add((signal, same) -> heard.add("added"));
        entity.componentRemoved.add((signal, same) -> heard.add("removed"));

        for (Edit edit : List.of(Edit.destroy(it), Edit.remove(it, "LookComponent"))) {
            List<Edit> undo = apply(edit);
            assertThat(engine.createComponent(LookComponent.class)).isNotSameAs(look);
            PatchApplier.apply(world, undo);

            assertThat(entity.getComponent(LookComponent.class)).isSameAs(look);
            assertThat(look.region).isSameAs(region);
            assertThat(look.scale).isEqualTo(new Vector2(2, 3));
        }
        heard.clear();
        entity.add(new Player());
        entity.remove(LookComponent.class);

        assertThat(heard).containsExactly("added", "removed");
        assertThat(look.region).as("the game's own removals are pooled as ever").isNull();
    }

    @Test
    void losingAResourceNeedsConfirmingAndIsNeverUndone() {
        Widget widget = widget();
        String it = start(widget);

        for (Edit edit : List.of(Edit.destroy(it), Edit.remove(it, "Widget"))) {
            assertThatThrownBy(() -> apply(edit))
                    .hasMessageContaining("Widget.actor holds an Actor")
                    .hasFieldOrPropertyWithValue("reason", EcsException.Reason.IRREVERSIBLE);
        }
        apply(Edit.put(it, "Widget", Value.struct().put("size", 2).build()));
        assertThat(entity.getComponent(Widget.class)).isSameAs(widget);
        assertThat(widget.actor.getName()).isNull();

        List<Edit> undo =
                PatchApplier.apply(world, List.of(Edit.destroy(it)), true).undo();

        assertThat(widget.actor.getName()).isEqualTo("freed");
        assertThatThrownBy(() -> PatchApplier.apply(world, undo)).hasMessageContaining("cannot come back");
        assertThat(engine.getEntities()).isEmpty();
    }

    @Test
    void aResourceIsNeverCopied() {
        String it = start(widget());

        assertThatThrownBy(() -> apply(Edit.duplicate(List.of(it))))
                .hasMessageContainingAll("cannot be copied", "Widget", "actor holds an Actor");
        assertThatThrownBy(() -> CopiedEntities.copy(world, List.of(it))).hasMessageContaining("cannot be copied");
        assertThat(engine.getEntities()).hasSize(1);
    }

    @Test
    void aComponentStaysIfAListenerWouldFreeWhatAnotherHolds() {
        engine.addEntityListener(Family.all(Widget.class, Transform.class).get(), new EntityListener() {
            @Override
            public void entityAdded(Entity added) {}

            @Override
            public void entityRemoved(Entity removed) {
                throw new AssertionError("the actor was freed");
            }
        });
        String it = start(widget(), new Transform());

        assertThatThrownBy(() -> PatchApplier.apply(world, List.of(Edit.remove(it, "Transform")), true))
                .hasMessageContaining("may free when Transform is removed");
        apply(Edit.remove(it, "LookComponent"));

        assertThat(entity.getComponents()).hasSize(2);
    }

    @Test
    void aPasteWithinTheGameSharesItsAssetsEvenAfterACut() {
        String it = start();
        String token = CopiedEntities.copy(world, List.of(it));
        look.scale.set(9, 9);
        apply(Edit.destroy(it));

        CopiedEntities.paste(world, token);
        CopiedEntities.paste(world, token);

        assertThat(engine.getEntities()).hasSize(2).allSatisfy(pasted -> {
            LookComponent its = pasted.getComponent(LookComponent.class);
            assertThat(its.region).isSameAs(region);
            assertThat(its.scale).isEqualTo(new Vector2(2, 3));
            assertThat(its.owner).isSameAs(pasted);
        });
        assertThatThrownBy(() -> CopiedEntities.paste(world, "older")).hasMessageContaining("copy again");
    }

    @Test
    void aLabelFollowsFromTheEntityAloneAlsoAfterAnUndo() {
        String it = start(new Transform(), new Player());
        long handle = HandleBits.parse(it);
        assertThat(world.tree().name(handle)).isEqualTo("Player, Look");

        PatchApplier.apply(world, apply(Edit.destroy(it)));
        assertThat(world.tree().name(handle)).isEqualTo("Player, Look");
        look.name = "Bob";

        assertThat(world.tree().name(handle)).isEqualTo("Bob (Player, Look)");
        assertThat(new EntityLabels().of(List.of(new Transform()))).isEqualTo("Transform");
        assertThat(new EntityLabels().of(List.of(new Caption("Game over")))).isEqualTo("Game over (Caption)");
    }

    record Caption(String text) {}

    @Test
    void aGraftFindsAComponentClassThatTheEngineHasNotMet() {
        start();
        String scene = """
                {"format": "espalier.scene", "version": 1, "entities": [{"id": "a", "components": {"%s": {"coins": 3}}}]}
                """.formatted(Unmet.class.getCanonicalName());

        new GraftJob(new WorldGraft(scene.getBytes(StandardCharsets.UTF_8), null, null, false, false))
                .step(world, Long.MAX_VALUE);

        assertThat(engine.getEntities().get(1).getComponent(Unmet.class).coins).isEqualTo(3);
    }

    @Test
    void aFinalFieldTakesNoNull() {
        String it = start();
        Value emptied = Value.struct().put("scale", Value.ofNull()).build();

        for (Edit edit : List.of(
                Edit.set(it, "LookComponent", FieldPath.parse("scale"), Value.ofNull()),
                Edit.set(it, "LookComponent", FieldPath.root(), emptied),
                Edit.put(it, "LookComponent", emptied))) {
            assertThatThrownBy(() -> apply(edit)).hasMessageContaining("scale: this field is final");
        }
        assertThat(look.scale).isEqualTo(new Vector2(2, 3));
    }

    @Test
    void aComponentWithNoEmptyConstructorIsAddedWholeOrNotAtAll() {
        engine.getEntitiesFor(Family.one(Aim.class, Picture.class).get());
        String it = start();

        apply(Edit.put(it, "Aim", Value.struct().build()));

        assertThat(entity.getComponent(Aim.class).direction).isEqualTo(new Vector2());
        assertThatThrownBy(() -> apply(Edit.put(it, "Picture", Value.struct().build())))
                .hasMessageContaining("region would be null");
    }

    @Test
    void theSchemaHasTheConstructorsDefaults() {
        start();

        assertThat(world.schema().find("LookComponent").field("scale").declaredDefault())
                .hasToString("{\"x\": 1.0, \"y\": 1.0}");
    }
}
