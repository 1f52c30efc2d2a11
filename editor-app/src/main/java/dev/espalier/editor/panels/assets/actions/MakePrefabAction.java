package dev.espalier.editor.panels.assets.actions;

import dev.espalier.ecs.World;
import dev.espalier.ecs.internal.archive.ArchiveFiles;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabLinkCall;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.project.ProjectWriteGuard;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.scene.prefabs.PrefabFiles;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.inspector.internal.client.FileClient;
import dev.espalier.inspector.internal.client.WorldClient;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Saves a selection as a prefab file and replaces it with an instance. Each object makes one prefab. */
final class MakePrefabAction {
    private static final String TRANSFORM = "Transform2D";
    private static final FieldPath X = FieldPath.root().key("x");
    private static final FieldPath Y = FieldPath.root().key("y");

    private final EditorDocument document;
    private final ClientSession session;
    private final Path file;
    private final Optional<Project> project;
    private final Supplier<CompletableFuture<Boolean>> usedElsewhere;
    private final List<Edit> undo = new ArrayList<>();
    private byte[] content = {};
    private String root = "";

    /** Undo deletes the file, unless it has changed or {@code usedElsewhere} says that a scene needs it. */
    MakePrefabAction(EditorDocument document, Path file, Supplier<CompletableFuture<Boolean>> usedElsewhere) {
        this.document = document;
        this.session = document.session();
        this.file = file;
        this.project = DocumentPaths.project(document);
        this.usedElsewhere = usedElsewhere;
    }

    CompletableFuture<?> make(List<String> selected) {
        return session.keepingLinks(() -> makeInstance(selected));
    }

    private CompletableFuture<?> makeInstance(List<String> selected) {
        return session.history()
                .performAlsoOnDisk("Make prefab " + AssetFile.stem(file), () -> attempt(selected), this::undoOrRedoFile)
                .thenRun(() -> session.selection().jumpTo(root));
    }

    private CompletableFuture<List<Edit>> attempt(List<String> selected) {
        return DocumentPaths.home(document)
                .thenCompose(home -> session.call(new WorldGetAll(selected))
                        .thenCompose(this::gather)
                        .thenCompose(gathered -> write())
                        .thenCompose(text -> link(text, home.uri())))
                .thenApply(linked -> List.copyOf(undo))
                .exceptionallyCompose(failure -> session.call(new WorldPatch(undo))
                        .handle((undone, gone) -> true)
                        .thenCompose(undone -> UserFeedback.quietly(progress -> deleteIfUnchanged()))
                        .thenCompose(deleted -> CompletableFuture.failedFuture(failure)));
    }

    /** Several entities get a new root at their centre, so that the prefab is placed by its centre. */
    private CompletableFuture<Boolean> gather(List<EntityDetail> selected) {
        Set<String> all = selected.stream().map(EntityDetail::entity).collect(Collectors.toSet());
        List<EntityDetail> tops = selected.stream()
                .filter(it -> it.path().stream()
                                .filter(step -> all.contains(step.entity()))
                                .count()
                        == 1)
                .sorted(Comparator.comparingInt(MakePrefabAction::index))
                .toList();
        if (tops.isEmpty()
                || tops.stream()
                                .map(it -> String.valueOf(it.parent()))
                                .distinct()
                                .count()
                        > 1) {
            return refuse("select one entity, or several with the same parent");
        }
        if (tops.stream().anyMatch(it -> BuiltInComponent.PREFAB_PART.isOn(it.components()))) {
            return refuse("the selection is part of an instance; open its prefab, or unpack it first");
        }
        EntityDetail first = tops.get(0);
        root = first.entity();
        if (tops.size() == 1) {
            return CompletableFuture.completedFuture(true);
        }
        List<EntityDetail> placed =
                tops.stream().filter(it -> it.components().has(TRANSFORM)).toList();
        // What is drawn at its parent's origin would move with the new root.
        boolean centred = placed.size() == tops.size();
        double x = centred ? middle(placed, X) : 0;
        double y = centred ? middle(placed, Y) : 0;
        Value.Struct.Builder components = Value.struct();
        if (!placed.isEmpty()) {
            components.put(
                    TRANSFORM,
                    Value.struct().put("x", Value.of(x)).put("y", Value.of(y)).build());
        }
        List<Edit> edits = new ArrayList<>(List.of(
                Edit.create("root", AssetFile.stem(file), first.parent(), components.build()),
                Edit.reparent("$root", first.parent(), index(first))));
        tops.forEach(it -> edits.add(Edit.reparent(it.entity(), "$root")));
        for (EntityDetail it : placed) {
            edits.add(Edit.set(it.entity(), TRANSFORM, X, Value.of((float) (at(it, X) - x))));
            edits.add(Edit.set(it.entity(), TRANSFORM, Y, Value.of((float) (at(it, Y) - y))));
        }
        return session.call(new WorldPatch(edits)).thenApply(result -> {
            root = Objects.requireNonNull(result.created().get("root"));
            return undo.addAll(0, result.undo());
        });
    }

    private static int index(EntityDetail entity) {
        return entity.path().get(entity.path().size() - 1).index();
    }

    private static double middle(List<EntityDetail> entities, FieldPath axis) {
        return Math.rint(
                entities.stream().mapToDouble(it -> at(it, axis)).average().orElse(0));
    }

    private static double at(EntityDetail entity, FieldPath axis) {
        return axis.get(entity.components().get(TRANSFORM)).asDouble();
    }

    private static <T> CompletableFuture<T> refuse(String why) {
        return CompletableFuture.failedFuture(new IOException(why));
    }

    private CompletableFuture<String> write() {
        return session.call(new WorldPack(
                        "scene", List.of(root), false, file.toUri().toString()))
                .thenCompose(packed -> UserFeedback.quietly(progress -> {
                    if (Files.exists(file)) {
                        throw new IOException(file.getFileName() + " is there already");
                    }
                    content = atOrigin(packed.bytes());
                    String text = PrefabFiles.text(file, content);
                    create();
                    return text;
                }));
    }

    /** Moves the root to the origin, since its position belongs to the instance. */
    private byte[] atOrigin(byte[] packed) {
        World world = ArchiveFiles.open(packed, file.toUri(), file.toString()).world();
        try (WorldClient copy = FileClient.of(world)) {
            String top = copy.call(new WorldChildren(null, 0, 1))
                    .join()
                    .rows()
                    .get(0)
                    .entity();
            if (copy.call(new WorldGet(top)).join().components().has(TRANSFORM)) {
                Value zero = Value.of(0f);
                copy.call(new WorldPatch(List.of(Edit.set(top, TRANSFORM, X, zero), Edit.set(top, TRANSFORM, Y, zero))))
                        .join();
            }
            return copy.call(new WorldPack("scene", null, false, file.toUri().toString()))
                    .join()
                    .bytes();
        }
    }

    private CompletableFuture<Boolean> link(String text, URI scene) {
        return session.call(new PrefabLinkCall(List.of(root), file.toUri().toString(), text, scene.toString()))
                .thenApply(linked -> undo.addAll(0, linked.undo()));
    }

    private CompletableFuture<Boolean> undoOrRedoFile(boolean back) {
        return back
                ? usedElsewhere
                        .get()
                        .thenCompose(used -> UserFeedback.quietly(progress -> !used && deleteIfUnchanged()))
                : UserFeedback.quietly(progress -> create());
    }

    private boolean create() throws IOException {
        boolean absent = !Files.exists(file);
        if (absent) {
            Files.createDirectories(ProjectWriteGuard.inside(project, file).getParent());
            ArchiveFiles.write(file, content);
        }
        return absent;
    }

    private boolean deleteIfUnchanged() throws IOException {
        return content.length > 0
                && Files.isRegularFile(file)
                && Arrays.equals(ArchiveFiles.read(file), content)
                && Files.deleteIfExists(file);
    }
}
