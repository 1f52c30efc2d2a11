package dev.espalier.editor.document.history;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.session.WorldSession.Gesture;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.editor.ui.tasks.UserNotice;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class UndoHistoryTest extends UiTest {
    record Health(int hp) {}

    private ClientSession session;
    private UndoHistory history;
    private String hero;
    private String goblin;

    @BeforeEach
    void open() {
        World world = new World();
        hero = world.create(new Health(100)).toString();
        goblin = world.create(new Health(30)).toString();
        session = session(FileClient.of(world));
        history = session.history();
    }

    @Test
    void editsUndosAndRedosKeepTheirOrderWhenNothingIsWaitedFor() {
        Random random = new Random(11);
        List<Integer> model = new ArrayList<>(List.of(100));
        int[] at = {0};
        for (int round = 0; round < 10; round++) {
            settled(() -> {
                for (int i = 0; i < 20; i++) {
                    switch (random.nextInt(3)) {
                        case 0 -> {
                            history.undo();
                            at[0] = Math.max(0, at[0] - 1);
                        }
                        case 1 -> {
                            history.redo();
                            at[0] = Math.min(model.size() - 1, at[0] + 1);
                        }
                        default -> {
                            int hp = model.get(at[0]) + 1 + random.nextInt(9);
                            edit(hp(hero, hp));
                            model.subList(++at[0], model.size()).clear();
                            model.add(hp);
                        }
                    }
                }
            });
            assertThat(hp(hero)).isEqualTo(model.get(at[0]));
            assertThat(state().done()).isEqualTo(at[0]);
            assertThat(state().steps()).hasSize(model.size() - 1);
        }
    }

    @Test
    void aDragIsOneStepThatUndoesToWhereItBegan() {
        Gesture drag = Fx.get(() -> session.begin("Drag hp"));
        for (int hp : new int[] {90, 70, 40}) {
            settled(() -> drag.update(List.of(hp(hero, hp))));
        }
        settled(drag::commit);
        assertThat(state().steps()).extracting(UndoStep::label).containsExactly("Drag hp");
        settled(history::undo);
        assertThat(hp(hero)).isEqualTo(100);
        settled(history::redo);
        assertThat(hp(hero)).isEqualTo(40);
    }

    @Test
    void whatChangesNothingIsNoStepAndKeepsTheRedos() {
        settled(() -> {
            edit(hp(hero, 5));
            history.undo();
            edit(hp(hero, 100), hp(goblin, 30));
        });
        Gesture back = Fx.get(() -> session.begin("There and back"));
        settled(() -> back.update(List.of(hp(hero, 60))));
        settled(() -> {
            back.update(List.of(hp(hero, 100)));
            back.commit();
        });
        Gesture cancelled = Fx.get(() -> session.begin("Cancelled"));
        settled(() -> cancelled.update(List.of(hp(hero, 60))));
        settled(cancelled::cancel);

        assertThat(hp(hero)).isEqualTo(100);
        assertThat(state().done()).isZero();
        assertThat(state().steps()).hasSize(1);
    }

    @Test
    void anUndoInTheMiddleOfADragEndsTheDragAndUndoesIt() {
        settled(() -> {
            Gesture drag = session.begin("Drag");
            drag.update(List.of(hp(hero, 60)));
            history.undo();
            drag.update(List.of(hp(hero, 50)));
            drag.commit();
        });
        assertThat(hp(hero)).isEqualTo(100);
    }

    @Test
    void anUndoWhoseEntityIsGoneSaysSoAndTheNextOneWorks() {
        settled(() -> {
            edit(hp(hero, 50));
            edit(hp(goblin, 1));
        });
        theGameDestroys(goblin);
        settled(history::undo);
        assertThat(notices).last().extracting(UserNotice::text).asString().contains("its entity is gone");
        settled(history::undo);
        assertThat(hp(hero)).isEqualTo(100);
    }

    @Test
    void anUndoRestoresTheEntitiesThatAreLeft() {
        settled(() -> edit(hp(hero, 50), hp(goblin, 1)));
        theGameDestroys(goblin);
        settled(history::undo);
        assertThat(hp(hero)).isEqualTo(100);
        assertThat(notices).last().extracting(UserNotice::text).asString().contains("1 of its entities is gone");
    }

    @Test
    void aRefusedEditIsNoStepAndHoldsNothingUp() {
        assertThatThrownBy(() -> Fx.await(() -> session.edit("Bad", List.of(Edit.remove("99v9", "Health")))))
                .hasMessageContaining("99v9");
        settled(() -> edit(hp(hero, 1)));
        assertThat(state().steps()).hasSize(1);
    }

    @Test
    void dirtyFollowsTheSavedPosition() {
        settled(() -> edit(hp(hero, 1)));
        assertThat(state().dirty()).isTrue();
        Fx.await(() -> history.saving(() -> CompletableFuture.completedFuture(true)));
        assertThat(state().dirty()).isFalse();
        settled(history::undo);
        assertThat(state().dirty()).isTrue();
        settled(history::redo);
        assertThat(state().dirty()).isFalse();
        settled(() -> {
            history.undo();
            edit(hp(hero, 2));
        });
        assertThat(state().dirty()).as("at the same depth on another branch").isTrue();
    }

    @Test
    void aClickInTheListGoesToThatStep() {
        showPanel(400, 200, () -> new HistoryPanel(history, session.editable(), true));
        for (int hp : new int[] {1, 2, 3}) {
            Fx.await(() -> session.edit("Set " + hp, List.of(hp(hero, hp))));
        }
        clickText("Set 1");
        Fx.patiently().until(() -> hp(hero) == 1);
        clickText("Set 3");
        Fx.patiently().until(() -> hp(hero) == 3);
    }

    @Test
    void deadEntitiesLeaveTheSelection() {
        Fx.run(() -> session.selection().set(List.of(goblin, hero)));
        theGameDestroys(goblin);
        Fx.eventually(() -> assertThat(session.selection().get()).containsExactly(hero));
    }

    private void clickText(String text) {
        Fx.until(() -> lookup(text).tryQuery().isPresent());
        clickOn(text);
    }

    private void theGameDestroys(String entity) {
        Fx.await(() -> session.call(new WorldPatch(List.of(Edit.destroy(entity)))));
    }

    private void edit(Edit... edits) {
        feedback.reportFailure("Edit", session.edit("Edit", List.of(edits)));
    }

    private void settled(Runnable action) {
        Fx.run(action);
        Fx.until(() -> !state().busy());
    }

    private UndoHistory.State state() {
        return Fx.get(() -> history.state().getValue());
    }

    private static Edit hp(String entity, int hp) {
        return Edit.set(entity, "Health", FieldPath.parse("hp"), Value.of(hp));
    }

    private int hp(String entity) {
        Value health =
                Fx.await(() -> session.call(new WorldGet(entity))).components().get("Health");
        return health.asStruct().get("hp").asInt();
    }
}
