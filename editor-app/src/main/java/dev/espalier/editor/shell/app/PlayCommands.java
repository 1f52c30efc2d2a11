package dev.espalier.editor.shell.app;

import static dev.espalier.editor.document.session.EditorCommand.Menu.WORLD;

import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.files.UserPrompts.Answer;
import dev.espalier.editor.document.files.UserPrompts.Question;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectFiles;
import dev.espalier.editor.document.session.EditorCommand;
import dev.espalier.editor.game.play.KeepChangesAction;
import dev.espalier.editor.game.play.KeepChangesCard;
import dev.espalier.editor.game.play.KeepableChanges;
import dev.espalier.editor.game.play.PlayController;
import dev.espalier.editor.game.tweaks.KeepTweaksSection;
import dev.espalier.editor.game.tweaks.TweaksCard;
import dev.espalier.editor.panels.tileset.TilesetService;
import dev.espalier.editor.shell.commands.ModalOverlay;
import dev.espalier.editor.ui.tasks.UiFutures;
import dev.espalier.editor.ui.tasks.UserFeedback;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import org.jspecify.annotations.Nullable;

/** The Play, Stop and Keep Changes commands. */
final class PlayCommands {
    final EditorCommand play;
    final EditorCommand stop;
    final EditorCommand keep;
    private final EditorCommand tweaks;
    private final WindowServices services;
    private final ModalOverlay overlay;
    private final ProjectCommands projects;
    private final BooleanProperty hasPlayed = new SimpleBooleanProperty();
    private @Nullable Path played;

    PlayCommands(WindowServices services, ActiveDocumentState front, ModalOverlay overlay, ProjectCommands projects) {
        this.services = services;
        this.overlay = overlay;
        this.projects = projects;
        services.closer.beforeLeavingGame(this::mayLeave);
        services.workspace.onMoved(move -> played = played == null ? null : move.follow(played));
        play = WORLD.command("Play", "F5", front.open.and(front.live.not().or(hasPlayed)), front.acting(this::play));
        stop = WORLD.command(
                "Stop",
                "Shift+F5",
                ActiveDocumentState.when(services.player.state(), state -> state != PlayController.State.IDLE),
                () -> services.feedback.reportFailure(
                        "Could not stop the game", mayEndGame().thenAccept(agreed -> {
                            if (agreed) {
                                services.feedback.reportFailure("Could not stop the game", services.player.stop());
                                Optional.ofNullable(played)
                                        .flatMap(services.workspace::at)
                                        .ifPresent(services.workspace::show);
                            }
                        })));
        keep = WORLD.command("Keep Changes…", "Shortcut+Shift+K", front.live, front.acting(this::keep));
        tweaks = WORLD.command("Tweaks…", front.live, front.acting(this::showTweaks));
    }

    List<EditorCommand> group() {
        return List.of(play, stop, keep, tweaks);
    }

    /** In a live tab, plays the last scene again. */
    private void play(EditorDocument front) {
        Optional<FileDocument> tab = front instanceof FileDocument file
                ? Optional.of(file)
                : Optional.ofNullable(played).flatMap(services.workspace::at);
        services.feedback.reportFailure(
                "Could not play",
                mayEndGame()
                        .thenCompose(agreed -> agreed && tab.isPresent()
                                ? saved(tab.get())
                                : CompletableFuture.completedFuture(agreed))
                        .thenCompose(ready -> ready ? tilesetsSaved() : CompletableFuture.completedFuture(false))
                        .thenCompose(ready -> ready
                                ? start(Objects.requireNonNull(
                                        tab.map(FileDocument::path).orElse(played)))
                                : CompletableFuture.completedFuture(false)));
    }

    /** A level is drawn with the unsaved changes of its tilesets, and the game reads their files. */
    private CompletableFuture<Boolean> tilesetsSaved() {
        CompletableFuture<Boolean> all = CompletableFuture.completedFuture(true);
        for (FileDocument tab : services.workspace
                .documents(FileDocument.class)
                .filter(TilesetService::isTilesetFile)
                .toList()) {
            all = all.thenCompose(ready -> ready ? saved(tab) : CompletableFuture.completedFuture(false));
        }
        return all;
    }

    private CompletableFuture<Boolean> saved(FileDocument file) {
        return file.stored() == null || file.session().history().mayBeDirty()
                ? services.saver.save(file)
                : CompletableFuture.completedFuture(true);
    }

    private CompletableFuture<Boolean> start(Path scene) {
        return UserFeedback.quietly(progress -> ProjectFiles.around(scene.getParent()))
                .thenCompose(found -> {
                    if (found.isEmpty()) {
                        Question none = new Question(
                                scene.getFileName() + " is in no project",
                                "A project says how to run the game. Make one in this scene's folder, or in one above it.",
                                "New Project…",
                                null);
                        if (services.prompts.ask(none) == Answer.YES) {
                            projects.create();
                        }
                        return CompletableFuture.completedFuture(false);
                    }
                    Project project = found.get();
                    if (project.settings().runHere().isEmpty()) {
                        projects.edit(project, "Play needs the command that runs the game.");
                        return CompletableFuture.completedFuture(false);
                    }
                    played = scene;
                    hasPlayed.set(true);
                    return services.player.play(project, scene).thenApply(started -> true);
                });
    }

    /** Asks before ending the game that Play started, since the edits made in it would be lost. */
    private CompletableFuture<Boolean> mayEndGame() {
        return services.player.tab().map(this::mayLeave).orElse(CompletableFuture.completedFuture(true));
    }

    /** Asks before discarding a tab's list of edits, or ending the game that has them. */
    private CompletableFuture<Boolean> mayLeave(LiveDocument live) {
        if (services.keepChanges.isDeclined(live)) {
            return CompletableFuture.completedFuture(true);
        }
        return services.keepChanges.list(live).handle((scenes, failure) -> {
            if (failure == null
                    ? scenes.isEmpty()
                    : UiFutures.cause(failure) instanceof KeepChangesAction.NoSceneFile) {
                return true;
            }
            boolean leave;
            if (failure != null) {
                leave = services.prompts.ask(new Question(
                                "Go on without the edits that you made in the game?",
                                "They cannot be kept at the moment: "
                                        + UiFutures.cause(failure).getMessage(),
                                "Don't keep",
                                null))
                        == Answer.YES;
            } else {
                Answer answer = services.prompts.ask(new Question(
                        "Keep the edits that you made in the game?",
                        "They are not in the scene yet, and end with the game.",
                        "Keep Changes…",
                        "Don't keep"));
                if (answer == Answer.YES) {
                    services.feedback.reportFailure("Cannot keep the changes", show(live, scenes));
                }
                leave = answer == Answer.NO;
            }
            if (leave) {
                services.keepChanges.decline(live);
            }
            return leave;
        });
    }

    private void keep(EditorDocument front) {
        if (front instanceof LiveDocument live) {
            services.feedback.reportFailure(
                    "Cannot keep the changes",
                    services.keepChanges
                            .list(live)
                            .exceptionallyCompose(failure -> withoutScenes(live, failure))
                            .thenCompose(scenes -> show(live, scenes)));
        }
    }

    /** A scene that cannot be read does not stand in the way of the tweaks. */
    private CompletableFuture<List<KeepableChanges>> withoutScenes(LiveDocument live, Throwable failure) {
        return services.tweaks.pending(live).thenCompose(pending -> {
            if (pending.rows().isEmpty()) {
                return CompletableFuture.failedFuture(failure);
            }
            services.feedback.report("Cannot keep the changes to the game's scenes", failure);
            return CompletableFuture.completedFuture(List.of());
        });
    }

    private CompletableFuture<Void> show(LiveDocument live, List<KeepableChanges> scenes) {
        return KeepTweaksSection.of(services.tweaks, live).thenAccept(section -> {
            if (scenes.isEmpty() && section.isEmpty()) {
                services.feedback.announce(
                        section.omissions().isEmpty()
                                ? "Nothing to keep: no edit made in this tab differs from a scene's file"
                                : "Nothing to keep. " + section.omissions());
                return;
            }
            KeepChangesCard.show(
                    overlay,
                    scenes,
                    section,
                    () -> services.feedback.reportFailure(
                            "Could not keep the changes", section.keep().thenCompose(kept -> {
                                overlay.close();
                                return services.keepChanges.keep(live, scenes);
                            })));
        });
    }

    private void showTweaks(EditorDocument front) {
        if (front instanceof LiveDocument live) {
            services.feedback.reportFailure("Cannot show the tweaks", TweaksCard.show(overlay, services.tweaks, live));
        }
    }
}
