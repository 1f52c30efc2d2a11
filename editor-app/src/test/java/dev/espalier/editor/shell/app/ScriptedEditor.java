package dev.espalier.editor.shell.app;

import static dev.espalier.editor.testing.ChurningGame.PARTY;

import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.EncodedCall;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.files.UserPrompts;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.shell.settings.EditorSettings;
import dev.espalier.editor.testing.ChildJvm;
import dev.espalier.editor.testing.Fx;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.discovery.EspalierHome;
import dev.espalier.reflect.internal.json.JsonValueReader;
import dev.espalier.reflect.value.Value;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.stage.Stage;

/** The editor's whole window in a {@link ChildJvm}, which carries out commands and prints each message that it shows. */
final class ScriptedEditor {
    private final WindowServices services;
    private final ScriptedPrompts prompts = new ScriptedPrompts();

    private ScriptedEditor() {
        UserFeedback feedback = new UserFeedback();
        feedback.onNotice(notice -> System.out.println(notice.level() + " " + notice.text()));
        services = new WindowServices(EditorSettings.load(EspalierHome.directory()), prompts, feedback);
        new MainWindow(new Stage(), services).show();
    }

    static List<String> command(Path home) {
        List<String> headless = Stream.of("testfx.headless", "glass.platform", "monocle.platform", "prism.order")
                .filter(key -> System.getProperty(key) != null)
                .map(key -> "-D" + key + "=" + System.getProperty(key))
                .toList();
        return ChildJvm.java(home, headless, ScriptedEditor.class);
    }

    public static void main(String[] args) throws IOException {
        try {
            ScriptedEditor editor = Fx.get(ScriptedEditor::new);
            BufferedReader lines = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                String[] words = line.split(" ", 2);
                System.out.println(line + "=" + Fx.await(() -> editor.run(words[0], words[words.length - 1])));
            }
        } catch (RuntimeException e) {
            e.printStackTrace();
            System.exit(1);
        }
        System.exit(0);
    }

    private CompletableFuture<?> run(String verb, String rest) {
        return switch (verb) {
            case "open" -> services.opener.open(Path.of(rest));
            case "play" -> {
                prompts.answers.add(UserPrompts.Answer.YES);
                yield services.player.play(
                        ProjectFiles.around(Path.of(rest).getParent()).orElseThrow(), Path.of(rest));
            }
            case "switch" -> session().call(new WorldSwitchSystem(rest, false, null));
            case "attach" -> services.worlds.attach(rest);
            case "create" ->
                session()
                        .edit(
                                "Create",
                                List.of(Edit.create(
                                        "it", rest, null, Value.struct().build())));
            case "save" -> services.saver.save(front());
            case "dirty" ->
                CompletableFuture.completedFuture(session().history().mayBeDirty());
            case "call" -> {
                String[] call = rest.split(" ", 2);
                yield session()
                        .call(EncodedCall.raw(
                                call[0], JsonValueReader.parse(call[1]).asStruct()));
            }
            case "patch" -> session().edit("Invite", party()).thenApply(result -> "done");
            case "graft" -> {
                byte[] scene = ArchiveFiles.read(Path.of(rest));
                yield session()
                        .call(new WorldGraft(scene, null, null, true, false))
                        .thenApply(result -> "done");
            }
            default -> throw new IllegalArgumentException(verb);
        };
    }

    private static List<Edit> party() {
        Value.Struct guest =
                JsonValueReader.parse("{\"Guest\": {\"number\": 1}}").asStruct();
        return IntStream.range(0, PARTY)
                .mapToObj(i -> Edit.create("g" + i, null, null, guest))
                .toList();
    }

    private EditorDocument front() {
        return services.workspace.active().get().orElseThrow();
    }

    private ClientSession session() {
        return front().session();
    }
}
