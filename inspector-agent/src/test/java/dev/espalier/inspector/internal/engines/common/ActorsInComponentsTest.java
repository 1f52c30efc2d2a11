package dev.espalier.inspector.internal.engines.common;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.badlogic.ashley.core.Component;
import com.badlogic.ashley.core.Entity;
import com.badlogic.ashley.core.PooledEngine;
import com.badlogic.gdx.Files;
import com.badlogic.gdx.Gdx;
import com.badlogic.gdx.backends.headless.HeadlessFiles;
import com.badlogic.gdx.graphics.Color;
import com.badlogic.gdx.math.Vector2;
import com.badlogic.gdx.scenes.scene2d.Actor;
import com.badlogic.gdx.scenes.scene2d.Event;
import com.badlogic.gdx.scenes.scene2d.EventListener;
import com.badlogic.gdx.scenes.scene2d.Group;
import com.badlogic.gdx.scenes.scene2d.actions.Actions;
import com.badlogic.gdx.scenes.scene2d.ui.Image;
import com.badlogic.gdx.scenes.scene2d.ui.Table;
import com.badlogic.gdx.utils.Pool;
import com.badlogic.gdx.utils.Scaling;
import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.service.GraftJob;
import dev.espalier.ecs.internal.inspect.service.PackJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.ecs.internal.patch.PatchApplier;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.inspector.internal.engines.ashley.AshleyAdapter;
import dev.espalier.reflect.internal.values.HandleBits;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Actors in the components of a game whose factory puts them in a group, with no listener to do that for a copy. */
class ActorsInComponentsTest {
    public static final class Shown implements Component, Pool.Poolable {
        public Actor actor;
        public int clicks;

        @Override
        public void reset() {
            actor = null;
        }
    }

    public static final class Aiming implements Component {
        public Actor target;
    }

    static final class Flag extends Image {
        final Vector2 tip = new Vector2();
        String name = "own";
        Entity bearer;

        @Override
        protected void positionChanged() {
            tip.set(getX(), getTop());
        }
    }

    private final PooledEngine engine = new PooledEngine();
    private final Group layer = new Group();
    private final Files files = Gdx.files;
    private ForeignWorld world;

    /** Without files, a table's default cell recurses forever. */
    @BeforeEach
    void giveLibgdxFiles() {
        Gdx.files = new HeadlessFiles();
    }

    @AfterEach
    void restoreFiles() {
        Gdx.files = files;
    }

    /** No hook tells the world of a new entity, so this makes a new world, with new handles. */
    private String spawn(Actor actor) {
        Entity entity = engine.createEntity();
        Shown shown = engine.createComponent(Shown.class);
        shown.actor = actor;
        if (!actor.hasParent()) {
            layer.addActor(actor);
        }
        engine.addEntity(entity.add(shown));
        world = ForeignWorld.following(table -> new AshleyAdapter(engine, table));
        world.endFrame();
        return handleOf(engine.getEntities().size() - 1);
    }

    private String handleOf(int index) {
        return HandleBits.text(world.entityTable().handle(world.adapter().slotOf(entity(index))));
    }

    private Entity entity(int index) {
        return engine.getEntities().get(index);
    }

    private Actor actorOf(int index) {
        return entity(index).getComponent(Shown.class).actor;
    }

    private List<Edit> apply(Edit... edits) {
        return PatchApplier.apply(world, List.of(edits), false).undo();
    }

    private void undo(List<Edit> inverse) {
        apply(inverse.toArray(Edit[]::new));
    }

    private static Edit set(String entity, String path, Value value) {
        return Edit.set(entity, "Shown", FieldPath.parse(path), value);
    }

    private byte[] pack(String format) {
        PackJob pack = new PackJob(new WorldPack(format, null, false, null));
        pack.step(world, Long.MAX_VALUE);
        return pack.finish().bytes();
    }

    private void graft(byte[] archive) {
        new GraftJob(new WorldGraft(archive, null, null, false, false)).step(world, Long.MAX_VALUE);
    }

    @Test
    void anEditGoesThroughTheSettersOfTheSameActor() {
        Flag flag = new Flag();
        String it = spawn(flag);
        Value whole = Value.struct()
                .put("$type", Flag.class.getCanonicalName())
                .put("y", 7)
                .build();

        List<Edit> inverse = apply(set(it, "actor.x", Value.of(5)), set(it, "actor", whole));

        assertThat(actorOf(0)).isSameAs(flag);
        assertThat(flag.tip).isEqualTo(new Vector2(5, 7));
        undo(inverse);
        assertThat(actorOf(0)).isSameAs(flag);
        assertThat(flag.tip).isEqualTo(new Vector2(0, 0));
        assertThatThrownBy(() -> apply(set(it, "actor", whole), set(it, "actor.scaling", Value.of("huge"))))
                .hasMessageContaining("a scaling is one of");
        assertThat(flag.getY()).isZero();
    }

    @Test
    void aComponentKeepsItsShortNameBesideAnActorClassOfThatName() {
        String it = spawn(new Group());
        entity(0).add(new Named.Actor());
        world.endFrame();

        apply(Edit.set(it, "Actor", FieldPath.parse("lines"), Value.of(3)));

        assertThat(entity(0).getComponent(Named.Actor.class).lines).isEqualTo(3);
    }

    interface Named {
        final class Actor implements Component {
            int lines;
        }
    }

    @Test
    void aCopyHasItsOwnCellsActionsAndListenersAndStandsBesideItsOriginal() {
        Table table = new Table();
        Flag flag = new Flag();
        table.add(new Actor()).width(30);
        table.add(flag).width(10);
        List<Object> heard = new ArrayList<>();
        table.addListener(event -> heard.add(flag));
        table.addAction(Actions.moveBy(8, 0, 1));
        String it = spawn(table);
        Entity original = entity(0);
        flag.bearer = original;
        table.addListener(new EventListener() {
            @Override
            public boolean handle(Event event) {
                return heard.add(original);
            }
        });
        Actor above = new Actor();
        layer.addActor(above);

        List<Edit> inverse = apply(Edit.duplicate(List.of(it)));

        Table copy = (Table) actorOf(1);
        Flag copiedFlag = (Flag) copy.getCells().get(1).getActor();
        assertThat(layer.getChildren()).containsExactly(table, copy, above);
        assertThat(copiedFlag).isNotSameAs(flag).isSameAs(copy.getChild(1));
        assertThat(copiedFlag.bearer).isSameAs(entity(1));
        copy.pack();
        copy.validate();
        copy.act(1);
        assertThat(List.of(copiedFlag.tip.x, flag.tip.x, copy.getX(), table.getX()))
                .containsExactly(30f, 0f, 8f, 0f);
        copy.getListeners().forEach(listener -> listener.handle(new Event()));
        assertThat(heard).containsExactly(copiedFlag, entity(1));
        undo(inverse);
        assertThat(layer.getChildren()).containsExactly(table, above);
    }

    @Test
    void aListenerOfAComponentFollowsItsOwnCopyAndOneOfAnotherComponentIsRefused() {
        String it = spawn(new Actor());
        Shown shown = entity(0).getComponent(Shown.class);
        shown.actor.addListener(event -> ++shown.clicks > 0);

        apply(Edit.duplicate(List.of(it)));
        actorOf(1).getListeners().first().handle(new Event());

        assertThat(List.of(shown.clicks, entity(1).getComponent(Shown.class).clicks))
                .containsExactly(0, 1);
        Later later = new Later();
        entity(0).add(later);
        world.endFrame();
        shown.actor.addListener(event -> ++later.clicks > 0);
        assertThatThrownBy(() -> apply(Edit.duplicate(List.of(it)))).hasMessageContaining("the original's Later");
        assertThat(layer.getChildren()).hasSize(2);
    }

    public static final class Later implements Component {
        public int clicks;
    }

    @Test
    void aDeleteTakesTheActorOutAndUndoPutsItBackInItsPlace() {
        List<Actor> actors = List.of(new Actor(), new Image(), new Table(), new Actor());
        actors.forEach(this::spawn);
        List<String> entities = List.of(handleOf(0), handleOf(1), handleOf(2));

        List<Edit> inverse = apply(Edit.destroy(entities.get(1)), Edit.remove(entities.get(2), "Shown"));

        assertThat(layer.getChildren()).containsExactly(actors.get(0), actors.get(3));
        undo(inverse);
        assertThat(layer.getChildren()).containsExactlyElementsOf(actors);
        assertThatThrownBy(() -> apply(Edit.destroy(entities.get(0)), Edit.destroy("99v1")))
                .isInstanceOf(EcsException.class);
        assertThat(layer.getChildren()).containsExactlyElementsOf(actors);
    }

    @Test
    void anActorThatTheGameHasReusedDoesNotComeBack() {
        Actor pooled = new Actor();
        spawn(new Actor());
        List<Edit> inverse = apply(Edit.destroy(spawn(pooled)));
        entity(0).getComponent(Shown.class).actor = pooled;

        assertThatThrownBy(() -> undo(inverse)).hasMessageContaining("given its actor to another entity");
        assertThat(engine.getEntities()).hasSize(1);
    }

    @Test
    void anActorOfAnotherEntityIsOnlyReferredTo() {
        Actor target = new Actor();
        spawn(target);
        String hunter = spawn(new Actor());
        Aiming aiming = new Aiming();
        aiming.target = target;
        entity(1).add(aiming);
        world.endFrame();

        apply(Edit.duplicate(List.of(hunter)));
        assertThat(entity(2).getComponent(Aiming.class).target).isSameAs(target);
        apply(Edit.destroy(hunter));

        assertThat(layer.getChildren()).hasSize(2).contains(target);
    }

    @Test
    void aPasteAfterACutGoesWhereTheOriginalWas() {
        String it = spawn(new Flag());
        String token = CopiedEntities.copy(world, List.of(it));
        apply(Edit.destroy(it));
        assertThat(layer.getChildren()).isEmpty();

        CopiedEntities.paste(world, token);
        CopiedEntities.paste(world, token);

        assertThat(layer.getChildren()).containsExactlyInAnyOrder(actorOf(0), actorOf(1));
    }

    @ParameterizedTest
    @ValueSource(strings = {"scene", "pack"})
    void aGraftBuildsAnActorFromItsDefinition(String format) {
        Group group = new Group();
        Flag flag = new Flag();
        group.addActor(flag);
        flag.setBounds(1, 2, 3, 4);
        flag.setColor(Color.RED);
        flag.setScaling(Scaling.fillX);
        flag.setName("banner");
        flag.name = "mine";
        spawn(group);
        flag.bearer = entity(0);

        graft(pack(format));

        Flag built = ((Group) actorOf(1)).findActor("banner");
        assertThat(built)
                .isNotSameAs(flag)
                .usingRecursiveComparison()
                .ignoringFields("parent", "bearer")
                .isEqualTo(flag);
        assertThat(built.getParent()).isSameAs(actorOf(1));
        assertThat(built.bearer).isSameAs(entity(1));
    }

    @Test
    void whatAFileLacksIsRefusedAndSoIsAPartOfALayout() {
        Table menu = new Table();
        Actor item = new Actor();
        menu.add(item);
        spawn(new Actor());
        actorOf(0).addAction(Actions.delay(1));

        assertThatThrownBy(() -> graft(pack("scene"))).hasMessageContaining("DelayAction");

        String it = spawn(item);
        assertThatThrownBy(() -> apply(Edit.duplicate(List.of(it)))).hasMessageContaining("actor holds an Actor");
        assertThatThrownBy(() -> apply(Edit.destroy(it)))
                .hasFieldOrPropertyWithValue("reason", EcsException.Reason.IRREVERSIBLE);
    }
}
