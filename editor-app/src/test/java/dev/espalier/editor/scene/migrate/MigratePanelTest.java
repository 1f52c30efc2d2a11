package dev.espalier.editor.scene.migrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.testing.UiTest;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.reflect.Registry;
import dev.espalier.reflect.internal.migration.UnknownNameChoice;
import dev.espalier.reflect.schema.Schema;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class MigratePanelTest extends UiTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Health(int hp, Mood mood) {}

    private static String scene(ClientSession session) {
        return new String(
                session.client()
                        .call(new WorldPack("scene", null, false, null))
                        .join()
                        .bytes(),
                StandardCharsets.UTF_8);
    }

    private static List<String> search(MigrateModel model) {
        Fx.get(model::search).join();
        return Fx.get(() ->
                model.unknown().stream().map(found -> found.unknown().key()).toList());
    }

    private static void first(MigrateModel model, UnknownNameChoice choice) {
        assertThat(Fx.get(() -> model.apply(model.unknown().get(0).unknown(), choice))
                        .join())
                .isTrue();
    }

    @Test
    void eachMappingIsOneStepThatKeepsTheOtherUnknownNames() {
        Registry registry = new Registry();
        registry.type(Health.class);
        Schema game = registry.schema();
        byte[] file = """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "a", "components": {"Stats": {"life": 4, "mood": "CROSS", "junk": 1}}}]}
                """.getBytes(StandardCharsets.UTF_8);
        ClientSession session = session(
                FileClient.of(ArchiveFiles.open(file, null, "a", game.types()).world()));
        MigrateModel model = Fx.get(() -> new MigrateModel(session, () -> Optional.of(game)));
        String before = scene(session);

        assertThat(search(model)).containsExactly("Stats");
        first(model, new UnknownNameChoice.MapTo("Health"));
        assertThat(search(model)).containsExactly("Mood.CROSS", "Health.life", "Health.junk");
        first(model, new UnknownNameChoice.MapTo("ANGRY"));
        search(model);
        first(model, new UnknownNameChoice.MapTo("hp"));
        search(model);
        first(model, UnknownNameChoice.DROP);

        assertThat(scene(session))
                .contains("\"Health\": {\"hp\": 4, \"mood\": \"ANGRY\"}")
                .doesNotContain("Stats");
        Fx.run(() -> session.history().goTo(null));
        Fx.until(() -> session.history().state().getValue().done() == 0);
        assertThat(scene(session)).isEqualTo(before);
    }

    @Test
    void everySuggestionIsTakenInOneStepAndTheRestDroppedInAnother() {
        Registry registry = new Registry();
        registry.type(Health.class);
        Schema game = registry.schema();
        byte[] file = """
                {"format": "espalier.scene", "version": 1, "entities": [
                  {"id": "a", "components": {"Health": {"hpp": 4, "mood": "ANGYR", "junk": 1}, "Legacy": {}}}]}
                """.getBytes(StandardCharsets.UTF_8);
        ClientSession session = session(
                FileClient.of(ArchiveFiles.open(file, null, "a", game.types()).world()));
        MigrateModel model = Fx.get(() -> new MigrateModel(session, () -> Optional.of(game)));

        search(model);
        Fx.get(model::mapSuggested).join();
        assertThat(search(model)).containsExactlyInAnyOrder("Health.junk", "Legacy");
        Fx.get(model::dropAll).join();

        assertThat(scene(session)).contains("{\"hp\": 4, \"mood\": \"ANGRY\"}").doesNotContain("Legacy");
        Fx.until(() -> session.history().state().getValue().done() == 2);
    }
}
