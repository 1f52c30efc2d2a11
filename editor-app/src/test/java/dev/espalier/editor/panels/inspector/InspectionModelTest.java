package dev.espalier.editor.panels.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.Entity;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.panels.fields.CollectionEdits;
import dev.espalier.editor.panels.fields.FieldCaptions;
import dev.espalier.editor.panels.fields.FieldChildren;
import dev.espalier.editor.panels.fields.FieldChoices;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.FieldShape.Editor;
import dev.espalier.editor.panels.fields.ValueReplacer;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Bag;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Brain;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Frozen;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Health;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Look;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Mood;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Plain;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Position;
import dev.espalier.editor.panels.inspector.SampleFieldComponents.Secret;
import dev.espalier.editor.testing.Fx;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The view-models, over a real world and without a window. */
class InspectionModelTest extends InspectionFixture {
    @Test
    void everyPlainKindIsTypedAndStoredExactly() {
        Entity entity = inspectNew(new Plain());
        assertEnters(entity, "Plain tiny", "-128", "-128");
        assertEnters(entity, "Plain small", "1e3", "1000");
        assertEnters(entity, "Plain big", "9007199254740993", "\"9007199254740993\"");
        assertThat(text("Plain big")).isEqualTo("9007199254740993");
        assertEnters(entity, "Plain single", "nan", "\"NaN\"");
        assertEnters(entity, "Plain single", "-0", "-0.0");
        assertEnters(entity, "Plain wide", "-inf", "\"-Infinity\"");
        assertEnters(entity, "Plain letter", "é", "\"é\"");
        assertEnters(entity, "Plain text", "null", "\"null\"");
        assertEnters(entity, "Plain text", "", "\"\"");
        assertEnters(
                entity, "Plain id", "123E4567-e89b-12d3-a456-426614174000", "\"123e4567-e89b-12d3-a456-426614174000\"");
        assertEnters(entity, "Plain boxed", "4", "4");
        assertEnters(entity, "Plain boxed", "", "null");
        assertEnters(entity, "Plain nickname", "Bo", "\"Bo\"");
        assertEnters(entity, "Plain cooldown", "PT5S", "\"PT5S\"");
        on("Plain texture", field -> FieldChoices.choose(field, "spring"));
        on("Plain texture", field -> FieldChoices.choose(field, "stone_wall"));
        assertThat(stored(entity, "Plain.texture")).contains("$asset", "stone_wall");
        assertThat(text("Plain anything")).isEqualTo("just text");
    }

    @Test
    void aWrongEntryIsExplainedAndChangesNothing() {
        Entity entity = inspectNew(new Plain(), new Health(), new Bag());
        String before = stored(entity, "");
        assertRefused("Plain tiny", "128", "from -128 to 127");
        assertRefused("Plain small", "1.5", "whole number");
        assertRefused("Plain single", "{}", "expected a number");
        assertRefused("Plain single", "1e39", "fits in a float");
        assertRefused("Plain letter", "ab", "one character");
        assertRefused("Plain id", "7", "a UUID");
        assertRefused("Health hp", "101", "from 0 to 100");
        assertRefused("Plain cooldown", "soon", "Duration");
        assertRefused("Bag items[0].count", "-1", "a count is never negative");
        assertThat(stored(entity, "")).isEqualTo(before);
        awaitSteps();
    }

    @Test
    void textKeepsItsLineEndsAndControlCharacters() {
        Plain plain = new Plain();
        plain.text = "one\r\ntwo";
        plain.nickname = Optional.of("a\rb\n");
        Entity entity = inspectNew(plain);
        assertEnters(entity, "Plain text", text("Plain text") + "\nthree", "\"one\\r\\ntwo\\r\\nthree\"");
        assertEnters(entity, "Plain nickname", text("Plain nickname").replace("a", "c"), "\"c\\rb\\n\"");
    }

    @Test
    void coloursAndAnglesAreTypedInOneFormAndStoredInTheirOwn() {
        Entity entity = inspectNew(new Look());
        assertThat(text("Look tint")).isEqualTo("#336699");
        assertEnters(entity, "Look tint", "#00000180", Integer.toString(0x80000001));
        assertEnters(entity, "Look outline", "f00", "\"#ff0000\"");
        enter("Look glow", text("Look glow").replaceFirst("#..", "#ff"));
        assertThat(JsonValueReader.parse(stored(entity, "Look.glow")))
                .isEqualTo(JsonValueReader.parse("{\"r\":1.0,\"g\":0.2,\"b\":0.3,\"a\":1.0}"));
        assertEnters(entity, "Look heading", "90", "1.5707964");
        assertThat(text("Look heading")).isEqualTo("90");
        assertRefused("Look tint", "red", "#ff8800");
    }

    @Test
    void objectsAreCreatedAndASealedCaseKeepsTheFieldsItShares() {
        Entity entity = inspectNew(new Brain());
        on("Brain held", ValueReplacer::create);
        assertEnters(entity, "Brain held.count", "2", "2");
        on("Brain held", field -> field.set(Value.ofNull()));
        assertThat(Fx.get(field("Brain held")::shape).editor()).isEqualTo(Editor.ABSENT);

        on("Brain order", field -> FieldChoices.choose(field, "Attack"));
        assertThat(stored(entity, "Brain.order.speed")).isEqualTo("2.0");
        on("Brain order", field -> FieldChoices.choose(field, "Stance"));
        on("Brain order.value", field -> FieldChoices.choose(field, "FLEE"));
        assertThat(stored(entity, "Brain.order.value")).isEqualTo("\"FLEE\"");
    }

    @Test
    void listsGrowShrinkAndReorder() {
        Entity entity = inspectNew(new Bag());
        on("Bag slots", field -> {
            CollectionEdits.add(field, null);
            CollectionEdits.add(field, null);
        });
        on("Bag slots[0]", field -> CollectionEdits.move(field, 2));
        on("Bag slots[3]", CollectionEdits::remove);
        on("Bag slots[1]", CollectionEdits::duplicate);
        assertThat(stored(entity, "Bag.slots").replace(" ", "")).isEqualTo("[20,30,30,10,0]");
    }

    @Test
    void setsAndMapsTakeEachMemberOrKeyOnce() {
        Entity entity = inspectNew(new Bag());
        on("Bag moods", field -> CollectionEdits.add(field, null));
        on("Bag moods", field -> CollectionEdits.add(field, null));
        assertThat(Fx.get(on("Bag moods", field -> CollectionEdits.add(field, null))::problem))
                .contains("there already");
        assertThat(Fx.get(on("Bag moods[0]", field -> FieldChoices.choose(field, "VERY_ANGRY"))::problem))
                .isNotEmpty();
        on("Bag moods[0]", CollectionEdits::remove);
        assertThat(stored(entity, "Bag.moods")).isEqualTo("[\"VERY_ANGRY\"]");

        on("Bag stats", field -> CollectionEdits.add(field, null));
        assertRefused("Bag stats.new key", "luck", "already a key");
        enter("Bag stats.new key", "$cost");
        on("Bag stats.luck", CollectionEdits::remove);
        assertThat(JsonValueReader.parse(stored(entity, "Bag.stats")))
                .isEqualTo(JsonValueReader.parse("{\"$$cost\":0}"));

        on("Bag floors", field -> CollectionEdits.add(field, null));
        assertThat(Fx.get(enter("Bag floors[0][0]", "1")::problem)).isNotEmpty();
        enter("Bag floors[0][0]", "5");
        enter("Bag floors[1][1]", "roof");
        assertThat(stored(entity, "Bag.floors").replace(" ", "")).isEqualTo("[[1,\"cellar\"],[5,\"roof\"]]");

        on("Bag grudges", field -> CollectionEdits.add(field, new Value.Ref(entity.toString())));
        assertEnters(entity, "Bag grudges[0][1]", "0.5", "0.5");
    }

    @Test
    void aHugeListOpensAPageAtATime() {
        Bag bag = new Bag();
        bag.slots = IntStream.range(0, 10_000).toArray();
        Entity entity = inspectNew(bag);
        FieldChildren slots = field("Bag slots").children();
        assertThat(Fx.get(slots::shown)).isEmpty();
        Fx.run(() -> {
            slots.setOpen(true);
            slots.turnTo(9_990);
        });
        assertThat(Fx.get(slots::shown)).hasSize(FieldChildren.PAGE);
        assertEnters(entity, "Bag slots[9990]", "-1", "-1");
        on("Bag slots", field -> CollectionEdits.add(field, null));
        assertThat(text("Bag slots[10000]")).isEqualTo("0");
    }

    @Test
    void severalEntitiesShowWhatTheyShareAndChangeInOneStep() {
        Bag longer = new Bag();
        longer.slots = new int[] {10, 21, 30, 40};
        Entity a = world.create(Health.of(10), new Bag(), new Frozen());
        Entity b = world.create(Health.of(20), longer);
        inspect(a, b);
        assertThat(Fx.get(now()::components)).extracting(ComponentModel::name).containsExactly("Bag", "Health");
        assertThat(Fx.get(now()::notes)).containsExactly("1 component that only some have is left out.");
        assertThat(Fx.get(field("Health hp").entry()::prompt)).isEqualTo("Mixed");
        assertThat(text("Health max")).isEqualTo("100");

        enter("Health hp", "50");
        on("Bag slots[0]", CollectionEdits::remove);
        assertThat(stored(b, "Bag.slots").replace(" ", "")).isEqualTo("[21,30,40]");
        assertThat(stored(a, "Health.hp")).isEqualTo("50");
        awaitSteps("Set Health hp on 2 entities", "Remove from Bag slots on 2 entities");
        undo();
        undo();
        awaitStored(a, "Health.hp", "10");
        awaitStored(b, "Health.hp", "20");
    }

    @Test
    void aHugeSelectionIsWatchedInPartAndEditedInFull() {
        List<Entity> all = world.createAll(1200, i -> i == 700 ? List.of(new Frozen()) : List.of(new Health()));
        inspect(all.toArray(Entity[]::new));
        assertThat(Fx.get(now().subjects()::details)).hasSize(InspectedEntities.WATCHED);
        assertThat(Fx.get(now()::notes)).containsExactly("Showing the values of the first 100. Edits reach all 1,200.");
        enter("Health hp", "1");
        assertThat(stored(all.get(1199), "Health.hp")).isEqualTo("1");
        awaitSteps("Set Health hp on 1,199 entities");
    }

    @Test
    void typedTextGoesToTheEntityItWasTypedFor() {
        Entity a = world.create(new Health());
        Entity b = world.create(new Health());
        inspect(a);
        on("Health hp", field -> field.entry().type("5"));
        on("Health max", field -> {
            field.entry().type("10");
            field.entry().type("100");
        });
        inspect(b);
        awaitStored(a, "Health.hp", "5");
        assertThat(stored(b, "Health.hp")).isEqualTo("100");
        awaitSteps("Set Health hp");

        on("Health hp", field -> field.entry().type("lots"));
        inspect(a);
        assertThat(notices)
                .anyMatch(notice ->
                        notice.text().contains("Health hp") && notice.text().contains("lots"));
    }

    @Test
    void aDeathInTheSelectionKeepsWhatIsBeingTypedAndTheLastOneIsAnnounced() {
        Entity a = world.spawn(new Health()).rename("Hero").entity();
        Entity b = world.create(new Health());
        inspect(a, b);
        FieldModel hp = on("Health hp", field -> field.entry().type("4"));
        apply(Edit.destroy(b.toString()));
        Fx.until(() -> now().subjects().entities().size() == 1
                && now().subjects().details().size() == 1);
        assertThat(field("Health hp")).isSameAs(hp);
        assertThat(stored(a, "Health.hp")).isEqualTo("100");

        on("Health hp", field -> field.entry().revert());
        apply(Edit.destroy(a.toString()));
        Fx.until(() -> now().subjects().entities().isEmpty());
        assertThat(Fx.get(now()::absence)).isEqualTo("Hero no longer exists.");

        Fx.run(() -> session.reconnect(FileClient.of(SampleFieldComponents.world())));
        assertThat(Fx.get(() -> now().absence())).isEqualTo("Select an entity to see its components.");
    }

    @Test
    void aDeathThatIsUndoneIsNoLongerAnnounced() {
        Entity hero = inspectNew(new Health());
        Fx.await(() -> session.edit("Delete", List.of(Edit.destroy(hero.toString()))));
        Fx.until(() -> now().subjects().entities().isEmpty() && now().absence().endsWith("no longer exists."));

        undo();
        Fx.eventually(() -> assertThat(now().absence()).isEqualTo("Select an entity to see its components."));
    }

    @Test
    void anEntityThatIsNotInARecordedTickIsNotCalledDead() {
        Entity hero = world.spawn(new Health()).rename("Hero").entity();
        inspect(hero);
        FileClient earlier = FileClient.readOnly(SampleFieldComponents.world());
        afterwards(earlier::close);

        Fx.run(() -> session.showPast(earlier, 7));
        Fx.eventually(() -> assertThat(now().absence()).isEqualTo("Hero does not exist in this tick."));
        Fx.run(session::showPresent);
        Fx.eventually(() -> assertThat(now().absence()).isEmpty());
    }

    @Test
    void resetAndPasteLeaveReadOnlyFieldsAlone() {
        Entity entity = inspectNew(Health.of(5));
        assertThat(Fx.get(() -> fields().map(FieldModel::name).toList())).doesNotContain("Health seed");
        String copied = read("Health", ValueReplacer::copy);
        on("Health", ValueReplacer::reset);
        assertThat(stored(entity, "Health.hp")).isEqualTo("100");
        assertThat(stored(entity, "Health.hits")).isEqualTo("3");
        on("Health", field -> ValueReplacer.paste(field, copied));
        on("Health", field -> ValueReplacer.paste(field, "{\"max\": 7, \"hits\": 9}"));
        assertThat(JsonValueReader.parse(stored(entity, "Health")))
                .isEqualTo(JsonValueReader.parse("{\"hp\":5,\"max\":7,\"hits\":3,\"seed\":7}"));

        for (String bad : List.of("{\"hp\": 500}", "{\"mana\": 1}", "{", "null")) {
            assertThat(Fx.get(on("Health", field -> ValueReplacer.paste(field, bad))::problem))
                    .as(bad)
                    .isNotEmpty();
        }
        awaitSteps("Reset Health", "Paste Health", "Paste Health");
    }

    @Test
    void anActionRunsOnEverySelectedEntityAsOneStep() {
        Entity a = world.create(Health.of(10));
        Entity b = world.create(Health.of(20));
        inspect(a, b);
        ComponentActionModel heal =
                Fx.get(() -> now().components().get(0).actions().get(0));
        Fx.run(() -> {
            heal.parameters().get(0).entry().type("5");
            heal.invoke();
        });
        Fx.eventually(() -> assertThat(heal.outcome()).isEqualTo("Result: 15, 25"));
        Fx.run(() -> {
            heal.parameters().get(0).set(Value.of(-1));
            heal.invoke();
        });
        Fx.eventually(() -> assertThat(heal.outcome()).containsIgnoringCase("healing cannot hurt"));
        awaitSteps("Health heal on 2 entities");
        undo();
        awaitStored(a, "Health.hp", "10");
        awaitStored(b, "Health.hp", "20");
    }

    @Test
    void anUnreadableComponentAndBareValuesAreListedAmongTheOthers() {
        Entity entity = inspectNew(new Secret(), new Position(), Mood.CALM, new Frozen());
        assertThat(Fx.get(() -> now().components().stream()
                        .map(component -> component.name() + ":" + component.badge())
                        .toList()))
                .containsExactly("Mood:", "Position:", "Secret:unreadable", "Frozen:tag");
        assertThat(read("Secret", FieldCaptions::summary)).isEqualTo("a native handle");
        on("Mood", field -> FieldChoices.choose(field, "VERY_ANGRY"));
        assertThat(stored(entity, "Mood")).isEqualTo("\"VERY_ANGRY\"");
    }

    @Test
    void anUntypedComponentIsMadeByNameAndKeepsItsNumbersAsWritten() {
        Entity entity = inspectNew(new Position());
        AddableTypes.Offer offer =
                Fx.get(() -> now().adder().offers("Loot", Set.of()).get(0));
        Fx.await(() -> now().adder().add(offer, ""));
        on("Loot", field -> CollectionEdits.addField(field, "gold", Value.of(0)));
        assertEnters(entity, "Loot gold", "9007199254740993", "9007199254740993");
        assertEnters(entity, "Loot gold", "1.50", "1.50");
        assertRefused("Loot gold", "plenty", "expected a number");
        enter("Loot gold key", "coins");
        assertThat(stored(entity, "Loot.coins")).isEqualTo("1.50");
        on("Loot coins", CollectionEdits::remove);
        assertThat(stored(entity, "Loot")).isEqualTo("{}");
    }

    @Test
    void whatNoLongerFitsItsTypeIsKeptAndFlagged() {
        String scene = """
            {"format": "espalier.scene", "version": 1,
             "types": {
               "Mood": {"form": "enum", "constants": ["CALM"]},
               "Mind": {"form": "struct", "fields": [
                 {"name": "mood", "kind": "Mood"}, {"name": "iq", "kind": "int"}, {"name": "age", "kind": "int"}]}},
             "entities": [{"id": "a", "components": {"Mind": {"mood": "GRUMPY", "iq": "high", "age": 1, "old": 2}}}]}
            """;
        connect(FileClient.of(ArchiveFiles.open(
                        scene.getBytes(StandardCharsets.UTF_8),
                        home.resolve("a.scene.json").toUri(),
                        "a")
                .world()));
        Entity entity = Entity.parse(Fx.await(() -> session.call(new WorldQuery("", 0, 1, null)))
                .rows()
                .get(0)
                .entity());
        inspect(entity);
        assertThat(Fx.get(now()::assetFolder)).isEqualTo(home);
        assertThat(read("Mind mood", FieldCaptions::warning)).contains("Mood has no GRUMPY");
        assertThat(read("Mind iq", FieldCaptions::warning)).contains("whole number");
        assertThat(read("Mind old", FieldCaptions::warning)).contains("Not a field");
        assertEnters(entity, "Mind age", "2", "2");
        assertEnters(entity, "Mind old", "3", "3");
        assertThat(stored(entity, "Mind.mood")).isEqualTo("\"GRUMPY\"");
        assertEnters(entity, "Mind iq", "120", "120");
        on("Mind mood", field -> FieldChoices.choose(field, "CALM"));
        on("Mind old", CollectionEdits::remove);
        assertThat(stored(entity, "Mind.old")).isEqualTo("absent");
    }

    @Test
    void aPasteThatCanChangeNothingSaysWhy() {
        record Cues(List<Runnable> queued, int volume) {}
        inspectNew(new Cues(List.of(() -> {}, () -> {}), 1));
        String copied = read("Cues", ValueReplacer::copy);
        inspectNew(new Cues(List.of(() -> {}), 1));

        assertThat(Fx.get(on("Cues", field -> ValueReplacer.paste(field, copied))::problem))
                .contains("text cannot bring along");
    }

    @Test
    void nothingCanBeAddedToACollectionOfOpaqueObjects() {
        record Effects(List<Runnable> queued, Map<String, Runnable> named, List<Integer> counts) {}
        inspectNew(new Effects(List.of(() -> {}), Map.of(), List.of(1)));

        assertThat(Stream.of("queued", "named", "counts")
                        .map(name -> read("Effects " + name, it -> "" + CollectionEdits.canAdd(it))))
                .containsExactly("false", "false", "true");
        assertThat(read(
                        "Effects queued",
                        it -> ""
                                + CollectionEdits.canDuplicate(
                                        it.children().shown().get(0))))
                .isEqualTo("false");
    }
}
