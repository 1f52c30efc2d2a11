package dev.espalier.editor.panels.hierarchy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.ChildRow;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.paging.ListTest;
import dev.espalier.editor.ui.paging.RowSelector.Mode;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class HierarchyModelTest extends ListTest {
    private HierarchyModel model;

    private void list(World world) {
        open(world);
        model = Fx.get(() -> new HierarchyModel(session));
        afterwards(model::close);
        Fx.run(() -> model.setShown(true));
        Fx.until(() -> model.outline().isLoaded());
    }

    private List<String> onScreen() {
        return IntStream.range(model.scroll().first(), model.scroll().end())
                .mapToObj(model.outline()::line)
                .map(line -> line == null ? "?" : "-".repeat(line.depth()) + line.name())
                .toList();
    }

    private void awaitScreen(String... rows) {
        Fx.eventually(() -> assertThat(onScreen()).containsExactly(rows));
    }

    private void awaitOnScreen(String row) {
        Fx.eventually(() -> assertThat(onScreen()).contains(row).doesNotContain("?"));
    }

    @Test
    void aLoneRootStartsUnfoldedAndStaysFoldedOnceFolded() {
        list(HierarchyFixtures.of("Level(Room(Hero) Door)"));
        awaitScreen("Level", "-Room", "-Door");
        Fx.run(model.tree()::foldAll);
        gameDoes(List.of(Edit.rename("/Level", "Cave")));
        awaitScreen("Cave");
    }

    @Test
    void aNodeWithAHundredThousandChildrenFetchesOnlyTheVisibleRows() {
        list(HierarchyFixtures.crowd(100_000));
        awaitOnScreen("-n0");
        Fx.run(() ->
                IntStream.rangeClosed(1, 700).forEach(step -> model.scroll().moveTo(step * 100)));
        awaitOnScreen("-n70000");

        assertThat(Fx.get(model.outline()::size)).isEqualTo(100_001);
        assertThat(client.rowsRequested()).isLessThan(400);
        assertThat(client.pagesWatched()).isEqualTo(2);
        Fx.run(() -> model.setShown(false));
        assertThat(client.pagesWatched()).isZero();
    }

    @Test
    void rowsThatComeAboveTheScreenDoNotMoveIt() {
        list(HierarchyFixtures.crowd(500));
        awaitOnScreen("-n0");
        Fx.run(() -> model.scroll().moveTo(300));
        awaitOnScreen("-n300");
        List<String> before = Fx.get(this::onScreen);

        gameDoes(List.of(Edit.destroy("/Crowd/n1"), Edit.destroy("/Crowd/n2"), Edit.destroy("/Crowd/n3")));
        Fx.until(() -> model.outline().size() == 498);
        assertThat(Fx.get(this::onScreen)).isEqualTo(before);
    }

    @Test
    void shiftSelectsAcrossRowsThatWereNeverLoaded() {
        list(HierarchyFixtures.crowd(25_000));
        awaitOnScreen("-n0");
        Fx.run(() -> {
            model.selector().choose(0, Mode.REPLACE);
            model.selector().choose(24_000, Mode.EXTEND);
        });
        Fx.until(() -> session.selection().get().size() == 24_001);
        assertThat(read(Fx.get(session.selection()::primary)).name()).isEqualTo("n23999");

        Fx.run(model::selectAll);
        Fx.until(() -> session.selection().get().size() == 25_001);
    }

    @Test
    void aLaterChoiceOverridesARangeOnItsWay() {
        list(HierarchyFixtures.crowd(500));
        awaitOnScreen("-n0");
        String other = handle("/Crowd/n7");
        Fx.run(() -> {
            model.selector().choose(1, Mode.REPLACE);
            model.selector().choose(400, Mode.EXTEND);
            session.selection().set(List.of(other));
        });
        awaitOnScreen("-n7");
        awaitSelected("n7");
    }

    @Test
    void anEntitySelectedElsewhereIsUnfoldedAndScrolledToEvenIfThePanelWasHidden() {
        World world = HierarchyFixtures.crowd(5000);
        HierarchyFixtures.add(
                world, HierarchyFixtures.add(world, world.hierarchy().find("/Crowd/n4000"), "Bag"), "Key");
        list(world);
        Fx.run(() -> model.setShown(false));
        select("/Crowd/n4000/Bag/Key");
        Fx.run(() -> model.setShown(true));
        awaitOnScreen("---Key");
    }

    @Test
    void aDeepChainIsRevealedWithFewSubscriptions() {
        list(HierarchyFixtures.of("a(".repeat(300) + "Tip" + ")".repeat(300)));
        select("/a".repeat(300) + "/Tip");
        awaitOnScreen("-".repeat(300) + "Tip");
        assertThat(client.pagesWatched()).isLessThan(40);
    }

    @Test
    void searchTakesTextAsTextOrAHandleAndLeavingItRevealsTheChoice() {
        list(HierarchyFixtures.of("Level(Room(Goblin a\",!b\\)) Sky"));
        Fx.run(() -> model.search("a\",!b\\"));
        awaitScreen("a\",!b\\");
        String sky = handle("/Sky");
        Fx.run(() -> model.search(sky));
        awaitScreen("Sky");
        Fx.run(() -> model.search(" gob "));
        awaitScreen("Goblin");

        Fx.run(() -> model.selector().choose(0, Mode.REPLACE));
        Fx.run(() -> model.search(""));
        awaitScreen("Level", "-Room", "--Goblin", "--a\",!b\\", "Sky");
    }

    @Test
    void theRowsAgreeWithTheWorldThroughRandomMovesAndFolds() {
        Random random = new Random(7);
        list(HierarchyFixtures.of(IntStream.range(0, 30).mapToObj(i -> "e" + i).collect(Collectors.joining(" "))));
        Fx.run(() -> model.scroll().setHeight(100));
        List<String> all = new ArrayList<>(
                IntStream.range(0, 30).mapToObj(i -> handle("/e" + i)).toList());
        Set<String> unfolded = new HashSet<>();
        for (int round = 0; round < 30; round++) {
            for (int change = 0; change < 4; change++) {
                String moved = all.get(random.nextInt(all.size()));
                String host = all.get(random.nextInt(all.size()));
                boolean cycle = read(host).path().stream()
                        .anyMatch(step -> step.entity().equals(moved));
                gameDoes(List.of(
                        Edit.reparent(moved, cycle || random.nextInt(4) == 0 ? null : host, random.nextInt(3))));
                boolean unfold = random.nextInt(5) > 0;
                unfolded.remove(host);
                unfolded.addAll(unfold ? List.of(host) : List.of());
                Fx.run(() -> model.tree().setUnfolded(host, unfold));
            }
            gameDoes(List.of(
                    Edit.create("x", "x" + round, all.get(round), Value.struct().build())));
            List<String> expected = flatten(null, "", unfolded);
            awaitScreen(expected.toArray(String[]::new));

            int from = random.nextInt(expected.size());
            int to = from + 1 + random.nextInt(expected.size() - from);
            List<String> fetched = Fx.get(() -> model.tree().spans(from, to)).stream()
                    .flatMap(span ->
                            client
                                    .call(span.source().page(span.from(), span.to() - span.from()))
                                    .join()
                                    .rows()
                                    .stream())
                    .toList();
            assertThat(fetched)
                    .isEqualTo(Fx.get(() -> IntStream.range(from, to)
                            .mapToObj(model.tree()::entityAt)
                            .toList()));
        }
    }

    private List<String> flatten(String parent, String indent, Set<String> unfolded) {
        List<String> rows = new ArrayList<>();
        for (ChildRow child :
                client.call(new WorldChildren(parent, 0, 1000)).join().rows()) {
            rows.add(indent + child.name());
            if (unfolded.contains(child.entity())) {
                rows.addAll(flatten(child.entity(), indent + "-", unfolded));
            }
        }
        return rows;
    }
}
