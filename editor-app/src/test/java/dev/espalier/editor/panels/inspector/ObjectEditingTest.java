package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.World;
import dev.espalier.ecs.archive.ArchiveSource;
import dev.espalier.ecs.archive.Archives;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldCaptions;
import dev.espalier.editor.panels.fields.FieldChoices;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.Inspector;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.value.Value;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Subclasses, plain values in an {@code Object} field, collection classes and shared objects: in a game and in a file. */
class ObjectEditingTest extends InspectionFixture {
    interface Item {}

    static class Rope implements Item {
        int length = 3;
    }

    static class Chain extends Rope {
        int links = 7;
    }

    record Potion(int strength) implements Item {}

    static final class Torch implements Item {
        int fuel;
    }

    interface Spell {}

    static final class Rules {
        float speed = 2;
    }

    static final class Pack {
        List<Item> items = new ArrayList<>();
        List<Spell> spells = new ArrayList<>();
        List<Duration> waits = new ArrayList<>();
        Map<String, Integer> counts = new HashMap<>();
        Set<String> tags = new HashSet<>();
        Item held;
        Rope rope = new Rope();
        Object note = 5;
        Duration rest = Duration.ofSeconds(1);
        Rules rules;
        Entity owner = Entity.NONE;
        Entity victim;
    }

    private final Pack pack = new Pack();
    private final Queue<Runnable> chores = new ConcurrentLinkedQueue<>();
    private Entity entity;

    private void open(boolean live) {
        open(live, false);
    }

    private void open(boolean live, boolean withGameSchema) {
        pack.items.addAll(List.of(new Rope(), new Potion(4), new Chain()));
        pack.counts = new LinkedHashMap<>();
        pack.counts.put("z", 1);
        pack.counts.put("a", 2);
        pack.tags = new LinkedHashSet<>(List.of("z", "new"));
        entity = world.create(pack);
        world.hierarchy().rename(entity, "Hero");
        if (live) {
            runGame(Inspector.Options.defaults(), () -> {
                for (Runnable chore = chores.poll(); chore != null; chore = chores.poll()) {
                    chore.run();
                }
            });
        } else {
            Path file = home.resolve("a.scene.json");
            Archives.pack(world, file);
            connect(FileClient.of(ArchiveFiles.open(
                            ArchiveFiles.read(file),
                            file.toUri(),
                            "a",
                            withGameSchema ? world.registry().schema().types() : List.of())
                    .world()));
            entity = Entity.parse(
                    Fx.await(() -> session.call(new WorldGet("/Hero"))).entity());
        }
        inspect(entity);
    }

    /** The pack as a game gets it from a save. */
    private Pack saved() {
        byte[] scene = Fx.await(() -> session.call(new WorldPack("scene", null, false, null)))
                .bytes();
        World game = new World();
        game.pool(Pack.class);
        game.registry().allowPackage(Pack.class.getPackageName());
        Archives.unpack(game, ArchiveSource.of(new ByteArrayInputStream(scene), "saved"));
        return game.view(Pack.class).collect().stream()
                .filter(each -> "Hero".equals(game.hierarchy().name(each)))
                .map(each -> game.get(each, Pack.class))
                .findFirst()
                .orElseThrow();
    }

    private void awaitClasses(String name, String... titles) {
        field(name);
        Fx.eventually(() -> assertThat(fields().filter(field -> field.name().equals(name))
                        .findFirst()
                        .map(FieldChoices::classes))
                .contains(List.of(titles)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theClassOfAFieldIsPickedAndItsFieldsAreEdited(boolean live) {
        open(live, true);
        awaitClasses("Pack held", "Chain", "Potion", "Rope");
        awaitClasses("Pack rope", "Rope", "Chain");
        assertThat(read("Pack items[1]", FieldChoices::current)).isEqualTo("Potion");
        assertThat(read("Pack held", FieldChoices::current)).isEqualTo("null");
        enter("Pack items[1].strength", "9");
        enter("Pack rope.length", "8");
        on("Pack rope", field -> FieldChoices.choose(field, "Chain"));
        enter("Pack rope.links", "2");
        on("Pack held", field -> FieldChoices.choose(field, "Potion"));
        on(
                "Pack items",
                field -> CollectionEdits.add(
                        field,
                        null,
                        CollectionEdits.classesToAdd(field).get(2).blank().get()));
        on("Pack items", field -> CollectionEdits.add(field, null));
        assertThat(on("Pack spells", field -> CollectionEdits.add(field, null)).problem())
                .contains("No class of Spell");

        Pack saved = saved();
        assertThat(saved.items)
                .hasExactlyElementsOfTypes(Rope.class, Potion.class, Chain.class, Rope.class, Chain.class)
                .contains(new Potion(9));
        assertThat(saved.held).isEqualTo(new Potion(0));
        assertThat(saved.spells).isEmpty();
        assertThat(saved.rope)
                .isInstanceOfSatisfying(
                        Chain.class,
                        chain -> assertThat(List.of(chain.length, chain.links)).containsExactly(8, 2));

        on("Pack rope", ValueReplacer::reset);
        assertThat(saved().rope).isExactlyInstanceOf(Rope.class).hasFieldOrPropertyWithValue("length", 3);
        assertThat(AddableTypes.search(Fx.get(now()::schema), "", Set.of(), Set.of(), false))
                .extracting(AddableTypes.Offer::name)
                .contains("Pack")
                .doesNotContain("Item", "Object", "Duration", "Integer", "SharedObjects");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void plainValuesAndCollectionsAreEditedAsThemselves(boolean live) {
        open(live);
        Fx.eventually(() -> assertThat(fields().filter(FieldChoices::hasClasses).map(FieldChoices::currentClass))
                .contains("Whole Number"));
        enter("Pack note", "6");
        assertThat(saved().note).isEqualTo(6);
        on("Pack note", field -> FieldChoices.chooseClass(field, "Decimal Number"));
        enter("Pack note", "1.5");
        assertThat(saved().note).isEqualTo(1.5);
        on("Pack note", field -> FieldChoices.chooseClass(field, "Text"));
        enter("Pack note", "6");

        enter("Pack counts.a", "3");
        enter("Pack counts.z key", "y");
        on("Pack counts", field -> CollectionEdits.add(field, null));
        on("Pack tags", field -> CollectionEdits.add(field, null));
        assertRefused("Pack rest", "soon", "Duration refused this value");
        enter("Pack rest", "PT2M");
        on("Pack waits", field -> CollectionEdits.add(field, null));

        Pack saved = saved();
        assertThat(saved.note).isEqualTo("6");
        assertThat(saved.counts).containsExactly(Map.entry("y", 1), Map.entry("a", 3), Map.entry("new", 0));
        assertThat(saved.tags).containsExactly("z", "new", "new 2");
        assertThat(saved.rest).hasMinutes(2);
        assertThat(saved.waits).containsExactly(Duration.ZERO);
        on("Pack note", field -> field.set(Value.ofNull()));
        assertThat(saved().note).isNull();
    }

    @Test
    void aFileShowsWhereASharedObjectIsEdited() {
        pack.rules = new Rules();
        Pack other = new Pack();
        other.rules = pack.rules;
        Entity keeper = world.create(other);
        world.hierarchy().rename(keeper, "Keeper");
        pack.victim = world.create();
        world.destroy(pack.victim);
        open(false);
        assertThat(read("Pack owner", field -> FieldCaptions.reference(field, false)))
                .isEqualTo("Entity.NONE");
        assertThat(read("Pack victim", field -> FieldCaptions.reference(field, false)))
                .startsWith("Dead: ");
        assertThat(read("Pack rules", FieldCaptions::summary)).isEqualTo("Shared: Pack.rules in Keeper");

        inspect(Entity.parse(
                read("Pack rules", field -> FieldCaptions.holder(field).target())));
        String name = "SharedObjects objects[\"Pack.rules\"]";
        FieldModel entry = field(name);
        assertThat(entry.shape().editor()).isEqualTo(Editor.SEALED);
        assertThat(CollectionEdits.canRemove(entry)
                        || entry.isNullable()
                        || entry.key().isEditable())
                .isFalse();
        enter(name + ".speed", "4");
        assertThat(saved().rules.speed).isEqualTo(4);
    }

    @Test
    void aGameOffersTheSubclassThatItMeetsAndKeepsItsOtherItems() {
        open(true);
        Rope rope = (Rope) pack.items.get(0);
        Torch torch = new Torch();
        chores.add(() -> pack.items.add(torch));
        awaitClasses("Pack held", "Chain", "Potion", "Rope", "Torch");
        on("Pack items[1]", CollectionEdits::remove);
        chores.add(() -> pack.items.remove(1));
        Fx.patiently().until(chores::isEmpty);
        undo();
        awaitStored(entity, "Pack.items[1].strength", "4");
        assertThat(pack.items).containsExactly(rope, new Potion(4), torch);
    }
}
