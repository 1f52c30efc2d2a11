package dev.espalier.editor.panels.hierarchy;

import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.PackResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.UndoResult;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldCopyCall;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPaste;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.PathStep;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.ui.widgets.DisplayText;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Cuts, copies and pastes the selected entities. */
final class ClipboardActions {
    /** The text of more entities than this would stall the editor and whatever it is pasted into. */
    private static final int MAX_AS_TEXT = 20_000;

    private final WorldSession session;
    private final EntityCommandQueue steps;
    private final EntityActions actions;
    private final EntityClipboard clipboard;
    private final Consumer<String> reveal;
    private Object world = new Object();

    /** The token with which a game on another engine pastes the last copy, or the reason why it refused to keep one. */
    private @Nullable CompletableFuture<String> keptInGame;

    ClipboardActions(
            WorldSession session,
            EntityCommandQueue steps,
            EntityActions actions,
            EntityClipboard clipboard,
            Consumer<String> reveal) {
        this.session = session;
        this.steps = steps;
        this.actions = actions;
        this.clipboard = clipboard;
        this.reveal = reveal;
    }

    /** After a game restarts, the handles in an earlier copy mean other entities. */
    void worldReplaced() {
        world = new Object();
        keptInGame = null;
    }

    void copy() {
        List<String> selected = session.selection().get();
        steps.run(
                "copy",
                () -> steps.withLiving(
                        selected, (entities, what) -> store(entities, keepInGame(entities), "Copied " + what)));
    }

    void cut() {
        List<String> selected = session.selection().get();
        steps.run(
                "cut",
                () -> steps.withLiving(selected, (entities, what) -> {
                    CompletableFuture<String> kept = keepInGame(entities);
                    // Entities that could not be pasted back must not be deleted.
                    return (kept == null ? CompletableFuture.completedFuture("") : kept)
                            .thenCompose(token -> store(entities, kept, "Cut " + what))
                            .thenCompose(stored -> noteCut(entities))
                            .thenCompose(noted -> actions.destroy("Cut " + what, entities));
                }));
    }

    private CompletableFuture<?> noteCut(List<String> entities) {
        LevelLinkHost levels = session.levelLinks();
        return levels == null
                ? CompletableFuture.completedFuture(false)
                : levels.beforeCut(entities).thenAccept(cut -> cut.ifPresent(clipboard::wasCut));
    }

    private CompletableFuture<Void> store(
            List<String> entities, @Nullable CompletableFuture<String> kept, String message) {
        return session.call(new WorldPack("pack", entities, true, null))
                .thenCompose(packed -> text(entities, packed).thenAccept(text -> {
                    clipboard.put(text, packed.bytes(), world);
                    keptInGame = kept;
                    if (kept == null) {
                        announce(message, packed.warnings());
                    } else {
                        session.announce(
                                kept.isCompletedExceptionally()
                                        ? message + ", but it cannot be pasted into this game"
                                        : message);
                    }
                }));
    }

    /** On another engine textures have no names, so only the game itself can keep a copy that has them. */
    private @Nullable CompletableFuture<String> keepInGame(List<String> entities) {
        boolean foreign = !session.info().getValue().engine().equals("espalier");
        return foreign && session.editable().get() ? session.call(new WorldCopyCall(entities)) : null;
    }

    private CompletableFuture<Void> pasteInGame(CompletableFuture<String> kept) {
        return kept.thenCompose(
                        token -> session.perform("Paste", new WorldPaste(token).map(UndoResult::undo), undo -> undo))
                .thenAccept(undo -> show(
                        undo.stream()
                                .map(edit -> edit.toValue().get("entity").asText())
                                .toList(),
                        undo.size(),
                        List.of()));
    }

    private void show(List<String> roots, int entities, List<String> warnings) {
        session.selection().set(roots);
        roots.stream().findFirst().ifPresent(reveal);
        announce("Pasted " + DisplayText.entities(entities), warnings);
    }

    private CompletableFuture<String> text(List<String> entities, PackResult packed) {
        if (packed.entities() > MAX_AS_TEXT) {
            return CompletableFuture.completedFuture(DisplayText.entities(packed.entities()) + " copied in Espalier");
        }
        return session.call(new WorldPack("scene", entities, false, null))
                .thenApply(scene -> new String(scene.bytes(), StandardCharsets.UTF_8));
    }

    /** Pastes beside the selected entity or inside it, or else among the roots, and selects the result. */
    void paste(boolean asChild) {
        String selected = session.selection().primary();
        steps.run("paste", () -> {
            EntityClipboard.Content content = clipboard.get(world);
            if (content == null) {
                session.announce("Nothing to paste: copy some entities, or the text of a scene");
                return EntityCommandQueue.nothing();
            }
            if (content.sameWorld() && keptInGame != null) {
                return pasteInGame(keptInGame);
            }
            return session.details(selected == null ? List.of() : List.of(selected))
                    .thenCompose(near -> {
                        String parent = near.isEmpty()
                                ? null
                                : asChild ? selected : near.get(0).parent();
                        WorldGraft graft = new WorldGraft(content.archive(), parent, null, true, content.sameWorld());
                        LevelLinkHost levels = session.levelLinks();
                        LevelLinkHost.CutEntities cut = clipboard.takeCut(content);
                        return levels != null && cut != null
                                ? levels.paste(cut, graft)
                                : session.perform("Paste", graft, GraftResult::undo);
                    })
                    .thenAccept(pasted -> show(pasted.roots(), pasted.entities(), pasted.warnings()));
        });
    }

    /** Copies a line for each selected entity, which the command and the protocol take in place of a handle. */
    void copyPath() {
        List<String> selected = session.selection().get();
        steps.run(
                "copy the path",
                () -> session.details(selected).thenAccept(living -> {
                    if (!living.isEmpty()) {
                        clipboard.putText(living.stream().map(this::path).collect(Collectors.joining("\n")));
                        session.announce("Copied the path of " + EntityCommandQueue.describe(living));
                    }
                }));
    }

    private String path(EntityDetail entity) {
        if (!session.info().getValue().capabilities().contains("names")) {
            // Many entities may have the same label.
            return entity.entity();
        }
        StringBuilder path = new StringBuilder();
        for (PathStep step : entity.path()) {
            String name = step.name();
            if (name == null) {
                // No path leads through an entity without a name.
                return entity.entity();
            }
            path.append('/').append(name.replace("\\", "\\\\").replace("/", "\\/"));
        }
        return path.toString();
    }

    private void announce(String message, List<String> warnings) {
        String more = warnings.size() > 1 ? " (and " + (warnings.size() - 1) + " more)" : "";
        session.announce(warnings.isEmpty() ? message : message + ": " + warnings.get(0) + more);
    }
}
