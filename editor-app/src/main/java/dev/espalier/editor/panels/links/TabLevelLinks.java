package dev.espalier.editor.panels.links;

import dev.espalier.ecs.error.EcsException;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.GraftResult;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.editor.document.ClientSession;
import dev.espalier.editor.document.EditorDocument;
import dev.espalier.editor.document.FileDocument;
import dev.espalier.editor.document.LiveDocument;
import dev.espalier.editor.document.levels.EntityAddress;
import dev.espalier.editor.document.levels.EntityTransfer;
import dev.espalier.editor.document.levels.LevelDirectory;
import dev.espalier.editor.document.levels.LevelFiles;
import dev.espalier.editor.document.levels.LinkRetargeter;
import dev.espalier.editor.document.levels.OpenedLevel;
import dev.espalier.editor.document.levels.ProjectEdit;
import dev.espalier.editor.document.levels.ProjectLevels;
import dev.espalier.editor.document.project.Project;
import dev.espalier.editor.document.session.EntityPickRequest;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.panels.assets.AssetFile;
import dev.espalier.editor.panels.assets.actions.DocumentPaths;
import dev.espalier.editor.ui.tasks.LatestTaskRunner;
import dev.espalier.editor.ui.tasks.UserFeedback;
import dev.espalier.reflect.value.Value;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.ReadOnlyIntegerWrapper;
import javafx.beans.value.ObservableValue;
import org.jspecify.annotations.Nullable;

/** The links of one tab to its project's other levels. */
final class TabLevelLinks implements LevelLinkHost {
    private record CutAddresses(List<EntityAddress> addresses) implements CutEntities {}

    private final LevelLinkService service;
    private final EditorDocument document;
    private final ClientSession session;
    private final Map<WrittenLink, Destination> known = new HashMap<>();
    private final Set<WrittenLink> wanted = new LinkedHashSet<>();
    private final LatestTaskRunner lookUps = new LatestTaskRunner();
    private final ReadOnlyIntegerWrapper changes = new ReadOnlyIntegerWrapper();
    private final List<EntityPickRequest> otherPicks = new ArrayList<>();

    TabLevelLinks(LevelLinkService service, EditorDocument document) {
        this.service = service;
        this.document = document;
        session = document.session();
        session.picking().onChange(() -> {
            List<EntityPickRequest> ended = List.copyOf(otherPicks);
            otherPicks.clear();
            ended.forEach(EntityPickRequest::cancel);
        });
    }

    private LevelFiles files() {
        return LevelFiles.of(service.workspace, session.project().getValue());
    }

    private @Nullable Path ownFile() {
        return archiveOf(document);
    }

    /** The file of a tab that can hold links and be their target, as a Tiled map cannot; otherwise null. */
    private static @Nullable Path archiveOf(EditorDocument tab) {
        return tab instanceof FileDocument file && !isMap(tab) ? file.path() : null;
    }

    private static boolean isMap(EditorDocument tab) {
        return tab instanceof FileDocument file
                && file.stored() != null
                && file.stored().isTiledMap();
    }

    /** Finds the file that links from a source are relative to; in a game, the original of a build's copy. It blocks. */
    private interface Holders {
        Path of(@Nullable String source) throws IOException;
    }

    private Holders holders() {
        Optional<Project> project = session.project().getValue();
        Path folder = document.folder();
        Path own = ownFile() != null
                ? ownFile()
                : folder == null ? null : folder.resolve("untitled" + AssetFile.SCENE_ENDING);
        Map<String, Optional<Path>> found = new HashMap<>();
        return source -> {
            if (source != null && !found.containsKey(source)) {
                found.put(
                        source, DocumentPaths.original(URI.create(source), project, document instanceof LiveDocument));
            }
            return (source == null ? Optional.ofNullable(own) : Objects.requireNonNull(found.get(source)))
                    .orElseThrow(() -> new FileNotFoundException("the file that holds it is not known"));
        };
    }

    private static EntityAddress addressOf(WrittenLink link, Holders holders) throws IOException {
        EntityAddress address = EntityAddress.of(link.target(), holders.of(link.source()));
        if (address == null) {
            throw new IOException("its path is not relative");
        }
        return address;
    }

    @Override
    public CompletableFuture<List<Destination>> check(List<WrittenLink> links) {
        if (links.isEmpty()) {
            return CompletableFuture.completedFuture(List.of());
        }
        LevelFiles files = files();
        Holders holders = holders();
        return UserFeedback.quietly(progress ->
                        links.stream().map(link -> lookUp(link, files, holders)).toList())
                .thenApply(found -> {
                    boolean changed = false;
                    for (int i = 0; i < links.size(); i++) {
                        changed |= !found.get(i).equals(known.put(links.get(i), found.get(i)));
                    }
                    if (changed) {
                        changes.set(changes.get() + 1);
                    }
                    return found;
                });
    }

    private Destination lookUp(WrittenLink link, LevelFiles files, Holders holders) {
        String level = link.target().file().replaceAll(".*/|(\\.scene)?\\.[^./]*$", "");
        String id = link.target().id();
        try {
            EntityAddress address = addressOf(link, holders);
            LevelDirectory.Entry entry =
                    service.directory.entitiesOf(files, address.file()).get(id);
            return entry != null
                    ? new Destination(level, entry.title(), "")
                    : new Destination(level, id, level + " has no such entity");
        } catch (FileNotFoundException unknownHolder) {
            return new Destination(level, id, "");
        } catch (NoSuchFileException missing) {
            return new Destination(
                    level, id, "there is no file " + link.target().file());
        } catch (IOException | UncheckedIOException | EcsException e) {
            return new Destination(level, id, UserFeedback.describe(e));
        }
    }

    @Override
    public @Nullable Destination describe(WrittenLink link) {
        if (!known.containsKey(link) && wanted.add(link)) {
            lookUps.run(() -> {
                List<WrittenLink> links = List.copyOf(wanted);
                return check(links).whenComplete((found, failure) -> links.forEach(wanted::remove));
            });
        }
        return known.get(link);
    }

    @Override
    public ObservableValue<Number> changes() {
        return changes.getReadOnlyProperty();
    }

    /** A new scene needs a file that its links are relative to, so that its first save can rewrite them. */
    private CompletableFuture<?> anchored() {
        return document instanceof FileDocument file
                ? DocumentPaths.anchor(file)
                : CompletableFuture.completedFuture(true);
    }

    @Override
    public CompletableFuture<List<Candidate>> search(@Nullable String source, String component, String text) {
        if (isMap(document)) {
            return CompletableFuture.completedFuture(List.of());
        }
        LevelFiles files = files();
        Holders holders = holders();
        Path own = ownFile();
        List<Path> open = service.workspace
                .documents(FileDocument.class)
                .map(TabLevelLinks::archiveOf)
                .filter(Objects::nonNull)
                .toList();
        List<String> words = List.of(text.strip().toLowerCase(Locale.ROOT).split("\\s+", -1));
        return anchored()
                .thenCompose(anchored -> UserFeedback.quietly(progress -> {
                    List<Candidate> found = new ArrayList<>();
                    Path holder;
                    try {
                        holder = holders.of(source);
                    } catch (FileNotFoundException unknownHolder) {
                        return found;
                    }
                    for (Path file : files.project().isPresent()
                            ? ProjectLevels.of(files.project().get())
                            : open) {
                        String level = AssetFile.stem(file);
                        for (LevelDirectory.Entry entry : file.equals(own == null ? holder : own)
                                ? List.<LevelDirectory.Entry>of()
                                : readable(files, file)) {
                            if (words.stream()
                                    .allMatch((level + " " + entry.title()).toLowerCase(Locale.ROOT)::contains)) {
                                found.add(new Candidate(
                                        level,
                                        entry.title(),
                                        entry.components().contains(component),
                                        new EntityAddress(file, entry.id()).linkFrom(holder)));
                            }
                        }
                    }
                    found.sort(Comparator.comparing(candidate -> !candidate.alike()));
                    return found;
                }));
    }

    /** A level that cannot be read offers nothing. Opening it says why. */
    private Collection<LevelDirectory.Entry> readable(LevelFiles files, Path file) {
        try {
            return service.directory.entitiesOf(files, file).values();
        } catch (IOException | UncheckedIOException | EcsException unreadable) {
            return List.of();
        }
    }

    @Override
    public void alsoPickElsewhere(@Nullable String source, Consumer<Value> picked) {
        service.workspace
                .documents(FileDocument.class)
                .filter(tab -> !tab.equals(document))
                .forEach(tab -> {
                    Path file = archiveOf(tab);
                    if (file != null && !isMap(document)) {
                        otherPicks.add(tab.session().picking());
                        tab.session()
                                .picking()
                                .ask(session.picking().purpose(), entity -> take(source, file, entity, picked));
                    }
                });
    }

    private void take(@Nullable String source, Path file, String entity, Consumer<Value> picked) {
        session.picking().cancel();
        if (!service.workspace.documents().contains(document)) {
            return;
        }
        service.workspace.show(document);
        LevelFiles files = files();
        Holders holders = holders();
        session.reportFailure(
                "Could not link to " + file.getFileName(),
                anchored()
                        .thenCompose(anchored -> UserFeedback.quietly(progress -> {
                            try (OpenedLevel level = files.open(file)) {
                                return new EntityAddress(file, level.idOf(entity)).linkFrom(holders.of(source));
                            }
                        }))
                        .thenAccept(picked));
    }

    @Override
    public void follow(WrittenLink link) {
        Holders holders = holders();
        session.reportFailure(
                "Could not follow the link",
                UserFeedback.quietly(progress -> addressOf(link, holders)).thenCompose(service::show));
    }

    @Override
    public CompletableFuture<Optional<CutEntities>> beforeCut(List<String> entities) {
        return read(level -> new CutAddresses(EntityTransfer.addressesOf(level, entities)));
    }

    /** Empty for a tab to which no link can lead. */
    private <T> CompletableFuture<Optional<T>> read(Function<OpenedLevel, T> reader) {
        Path own = ownFile();
        LevelFiles files = files();
        return own == null
                ? CompletableFuture.completedFuture(Optional.empty())
                : UserFeedback.quietly(progress -> {
                    try (OpenedLevel level = files.open(own)) {
                        return Optional.of(reader.apply(level));
                    }
                });
    }

    @Override
    public CompletableFuture<GraftResult> paste(CutEntities cut, WorldGraft graft) {
        Path own = ownFile();
        return own == null
                ? session.perform("Paste", graft, GraftResult::undo)
                : ProjectEdit.run(
                        service.workspace,
                        document,
                        "Paste",
                        files -> EntityTransfer.paste(files, ((CutAddresses) cut).addresses(), own, graft));
    }

    @Override
    public CompletableFuture<?> keepingLinks(Supplier<CompletableFuture<?>> step) {
        Path own = ownFile();
        if (own == null) {
            return step.get();
        }
        CompletableFuture<?> both = session.history()
                .inTurn(() -> read(OpenedLevel::ids))
                .thenCompose(before -> step.get()
                        .thenCompose(done -> ProjectEdit.run(service.workspace, document, "Update links", files -> {
                            Map<EntityAddress, EntityAddress> moved = new HashMap<>();
                            try (OpenedLevel level = files.open(own)) {
                                before.orElse(Map.of()).forEach((handle, id) -> {
                                    String now = level.ids().getOrDefault(handle, id);
                                    if (!now.equals(id)) {
                                        moved.put(new EntityAddress(own, id), new EntityAddress(own, now));
                                    }
                                });
                            }
                            return LinkRetargeter.retarget(files, moved);
                        })));
        session.expectStep(both);
        return both;
    }
}
