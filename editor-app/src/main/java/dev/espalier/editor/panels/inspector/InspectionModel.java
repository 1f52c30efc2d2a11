package dev.espalier.editor.panels.inspector;

import dev.espalier.ecs.internal.inspect.diff.EntityContents;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.EntityDetail;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldIsFinal;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldStatus;
import dev.espalier.ecs.patch.Edit;
import dev.espalier.editor.document.session.BuiltInComponent;
import dev.espalier.editor.document.session.FieldActions;
import dev.espalier.editor.document.session.LevelLinkHost;
import dev.espalier.editor.document.session.PrefabHost;
import dev.espalier.editor.document.session.SessionCapabilities;
import dev.espalier.editor.document.session.WorldSession;
import dev.espalier.editor.panels.fields.ArtLibrary;
import dev.espalier.editor.panels.fields.EntityPickerSearch;
import dev.espalier.editor.panels.fields.FieldExpansion;
import dev.espalier.editor.panels.fields.FieldFoldState;
import dev.espalier.editor.panels.fields.FieldHost;
import dev.espalier.editor.panels.fields.FieldHost.Match;
import dev.espalier.editor.panels.fields.FieldHost.Matches;
import dev.espalier.editor.panels.fields.FieldLinks;
import dev.espalier.editor.panels.fields.FieldModel;
import dev.espalier.editor.panels.fields.OverrideActions;
import dev.espalier.editor.panels.objects.ObjectExpansions;
import dev.espalier.reflect.schema.Kind;
import dev.espalier.reflect.schema.Schema;
import dev.espalier.reflect.schema.TypeDef;
import dev.espalier.reflect.value.FieldPath;
import dev.espalier.reflect.value.Value;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.value.ChangeListener;
import org.jspecify.annotations.Nullable;

/** The view-model of one selection, or of the globals. Its fields keep their entities if the selection changes. */
final class InspectionModel implements FieldHost {
    private static final Pattern IMPORT_NOTES = Pattern.compile("(Ldtk|Tiled)\\w+Info|LdtkTags");

    private final WorldSession session;
    private final FieldFoldState folds;
    private final InspectedEntities subjects;
    private final InspectorEditWriter writer;
    private final ComponentAdder adder = new ComponentAdder(this);
    private final EntityTraitsModel traits = new EntityTraitsModel(this);
    private final RelationsModel relations = new RelationsModel(this);
    private final OverridesModel overrides;
    private final ArtLibrary art;
    private final ObjectExpansions expansions;
    private final FieldModel name;
    private final Map<String, String> foundNames = new HashMap<>();
    private final ChangeListener<Object> onSession = (source, before, now) -> changed();
    private List<ComponentModel> components = List.of();
    private int unshared;
    private String lastSeen;
    private Runnable listener = () -> {};
    private boolean updating;
    private boolean stale;
    private boolean closed;

    InspectionModel(
            WorldSession session,
            @Nullable PrefabHost prefabs,
            FieldFoldState folds,
            ArtLibrary art,
            List<String> entities) {
        this.art = art;
        overrides = new OverridesModel(this, prefabs);
        this.session = session;
        this.folds = folds;
        subjects = new InspectedEntities(session, entities, this::changed);
        expansions = new ObjectExpansions(session, this::changed);
        writer = new InspectorEditWriter(session, subjects);
        name = FieldModel.root(this, new EntityNameBinding(writer), "Entity name", Kind.Scalar.STRING);
        name.update(List.of(Value.of("")));
        lastSeen = entities.size() == 1 ? entities.get(0) : "";
        session.schema().addListener(onSession);
        session.past().addListener(onSession);
        session.editable().addListener(onSession);
        art.changes().addListener(onSession);
        Optional.ofNullable(session.levelLinks())
                .ifPresent(levels -> levels.changes().addListener(onSession));
    }

    /** Runs after every change, on the UI thread. */
    void onChange(Runnable view) {
        listener = view;
    }

    /** Starts or stops reading the world. */
    void follow(boolean on) {
        subjects.follow(on);
        expansions.setShown(on);
    }

    void close() {
        closed = true;
        follow(false);
        session.schema().removeListener(onSession);
        session.past().removeListener(onSession);
        session.editable().removeListener(onSession);
        art.changes().removeListener(onSession);
        Optional.ofNullable(session.levelLinks())
                .ifPresent(levels -> levels.changes().removeListener(onSession));
        name.dispose();
        relations.close();
        overrides.close();
        components.forEach(component -> component.root().dispose());
    }

    WorldSession session() {
        return session;
    }

    InspectedEntities subjects() {
        return subjects;
    }

    InspectorEditWriter writer() {
        return writer;
    }

    ComponentAdder adder() {
        return adder;
    }

    EntityTraitsModel traits() {
        return traits;
    }

    OverridesModel overrides() {
        return overrides;
    }

    @Override
    public Optional<OverrideActions> overridden(String component, FieldPath path) {
        return overrides.actions(component, path);
    }

    RelationsModel relations() {
        return relations;
    }

    /** Makes edits that have no field to show a refusal beside. */
    void change(String label, Function<EntityDetail, List<Edit>> edits) {
        session.reportFailure(label, writer.rewrite(label, edits));
    }

    FieldModel name() {
        return name;
    }

    /** The components that all the watched subjects have, tags last. */
    List<ComponentModel> components() {
        return components;
    }

    /** A file is the one kind of world that can be written and has no loop to pause. */
    @Override
    public boolean isLive() {
        return !isFile();
    }

    boolean isFile() {
        WorldStatus info = session.info().getValue();
        return !info.readOnly() && SessionCapabilities.mayBeFile(info);
    }

    /** Whether components can be added and removed. */
    boolean changesComponents() {
        return SessionCapabilities.creates(session.info().getValue());
    }

    /** The text to show instead of the components, or the empty string if there is something to show. */
    String absence() {
        if (!subjects.details().isEmpty()) {
            return "";
        }
        if (subjects.isKnown()) {
            if (session.past().getValue().isPresent()) {
                return (lastSeen.isEmpty() ? "The selected entities do" : lastSeen + " does")
                        + " not exist in this tick.";
            }
            return lastSeen.isEmpty() ? "The selected entities no longer exist." : lastSeen + " no longer exists.";
        }
        if (!subjects.problem().isEmpty()) {
            return subjects.problem();
        }
        return subjects.entities().isEmpty() ? "Select an entity to see its components." : "Waiting for the world…";
    }

    /** What the user should know about the values that are shown. */
    List<String> notes() {
        List<String> notes = new ArrayList<>();
        if (!subjects.problem().isEmpty()) {
            notes.add(subjects.problem());
        }
        if (subjects.isCapped()) {
            notes.add(String.format(
                    Locale.ROOT,
                    "Showing the values of the first %d. Edits reach all %,d.",
                    InspectedEntities.WATCHED,
                    subjects.entities().size()));
        }
        if (traits.unloaded() != EntityTraitsModel.Share.NONE) {
            notes.add(
                    traits.isEvicted()
                            ? "Unloaded to a file. Only the game can load its components."
                            : "Unloaded. Load it to see its components.");
        }
        if (unshared > 0) {
            notes.add(
                    unshared == 1
                            ? "1 component that only some have is left out."
                            : unshared + " components that only some have are left out.");
        }
        return notes;
    }

    /** The name under which a search last found an entity. */
    String foundName(String entity) {
        return foundNames.getOrDefault(entity, entity);
    }

    @Override
    public Schema schema() {
        return session.schema().getValue();
    }

    @Override
    public boolean isEditable() {
        return session.editable().get();
    }

    @Override
    public FieldFoldState folds() {
        return folds;
    }

    @Override
    public CompletableFuture<Matches> search(String text) {
        return EntityPickerSearch.find(session, text).thenApply(matches -> {
            for (Match match : matches.first()) {
                foundNames.put(match.entity(), match.name() == null ? match.entity() : match.name());
            }
            return matches;
        });
    }

    @Override
    public void pick(String purpose, Consumer<String> picked) {
        session.picking().ask(purpose, picked);
    }

    @Override
    public List<FieldActions.Action> actions(FieldModel root, FieldPath path, Value value) {
        Map<String, String> names = new LinkedHashMap<>();
        subjects.entities().forEach(entity -> names.put(entity, entity));
        subjects.details().forEach(it -> names.put(it.entity(), it.name() == null ? it.entity() : it.name()));
        return components.stream()
                .filter(component -> component.root().equals(root))
                .map(component -> new FieldActions.Target(names, component.name(), path, value))
                .flatMap(target -> Stream.concat(
                        expansions
                                .actions(
                                        FieldPath.root().key(target.component()).then(path),
                                        holderOfObject(path, value))
                                .stream(),
                        session.fieldActions().of(target).stream()))
                .toList();
    }

    /** Espalier may store a component as columns, with no object. A position in a set does not name one. */
    private @Nullable String holderOfObject(FieldPath path, Value value) {
        boolean isObject = value instanceof Value.Struct
                && path.steps().stream().allMatch(FieldPath.Key.class::isInstance)
                && !session.info().getValue().engine().equals("espalier");
        return isObject && hasObjects() ? subjects.entities().get(0) : null;
    }

    /** Only one entity of a running game has objects to open. */
    private boolean hasObjects() {
        return subjects.entities().size() == 1
                && session.info().getValue().capabilities().contains("systems");
    }

    ObjectExpansions expansions() {
        return expansions;
    }

    @Override
    public @Nullable ArtLibrary art() {
        return art.isAvailable() ? art : null;
    }

    @Override
    public Optional<Runnable> drawing(String component, FieldPath path) {
        return subjects.entities().size() == 1 && !subjects.isGlobals()
                ? session.fieldActions().drawing(subjects.entities().get(0), component, path)
                : Optional.empty();
    }

    @Override
    public List<FieldActions.ComponentButton> buttons(TypeDef component) {
        return session.fieldActions().buttonsFor(component);
    }

    @Override
    public @Nullable FieldExpansion expansion(FieldModel root, FieldPath path) {
        if (!hasObjects()) {
            return null;
        }
        return components.stream()
                .filter(component -> component.root().equals(root))
                .findFirst()
                .map(component -> expansions.of(
                        subjects.entities().get(0),
                        FieldPath.root().key(component.name()).then(path)))
                .orElse(null);
    }

    @Override
    public CompletableFuture<Boolean> isFinal(FieldModel root, FieldPath path) {
        return components.stream()
                .filter(component -> component.root().equals(root))
                .findFirst()
                .map(component ->
                        session.call(new WorldIsFinal(subjects.entities().get(0), component.name(), path.toString())))
                .orElse(CompletableFuture.completedFuture(false));
    }

    @Override
    public void jumpTo(String entity) {
        session.selection().jumpTo(entity);
    }

    /** One link cannot be written for entities whose paths are relative to different files. */
    @Override
    public @Nullable FieldLinks links() {
        LevelLinkHost levels = session.levelLinks();
        List<EntityDetail> details = subjects.details();
        return levels == null
                        || details.isEmpty()
                        || details.stream()
                                .anyMatch(detail -> !Objects.equals(
                                        detail.source(), details.get(0).source()))
                ? null
                : new FieldLinks(
                        levels, session.project().getValue(), details.get(0).source());
    }

    @Override
    public @Nullable Path assetFolder() {
        List<String> sources = subjects.details().stream()
                .map(detail -> String.valueOf(detail.source()))
                .distinct()
                .toList();
        if (sources.size() != 1 || !sources.get(0).startsWith("file:")) {
            return null;
        }
        try {
            return Path.of(URI.create(sources.get(0))).getParent();
        } catch (IllegalArgumentException notALocalPath) {
            return null;
        }
    }

    @Override
    public void report(String what, Throwable failure) {
        session.report(what, failure);
    }

    /** An update can cause another, as when a removed field sends its text. The second then runs after the first. */
    @Override
    public void changed() {
        stale = true;
        if (updating) {
            return;
        }
        updating = true;
        try {
            while (stale && !closed) {
                stale = false;
                update();
                listener.run();
            }
        } finally {
            updating = false;
        }
    }

    private void update() {
        List<EntityDetail> details = subjects.details();
        if (details.size() == 1) {
            EntityDetail only = details.get(0);
            name.update(List.of(Value.of(only.name() == null ? "" : only.name())));
            lastSeen = only.name() == null ? only.entity() : only.name();
        }
        Set<String> all = new HashSet<>();
        details.forEach(detail -> all.addAll(detail.components().fields().keySet()));
        all.removeIf(this::isHidden);
        Map<String, ComponentModel> old = new HashMap<>();
        components.forEach(component -> old.put(component.name(), component));
        List<ComponentModel> next = new ArrayList<>();
        for (String component : all) {
            if (details.stream().allMatch(detail -> detail.components().has(component))) {
                ComponentModel kept = old.remove(component);
                ComponentModel model = kept == null ? new ComponentModel(this, component) : kept;
                model.update(details.stream()
                        .map(detail -> detail.components().get(component))
                        .toList());
                next.add(model);
            }
        }
        next.sort(Comparator.comparing(ComponentModel::isTag)
                .thenComparingInt(component -> rankOf(component.name()))
                .thenComparing(ComponentModel::name));
        components = next;
        unshared = all.size() - next.size();
        relations.update();
        overrides.update();
        old.values().forEach(gone -> gone.root().dispose());
    }

    /** Size and place come first, and what an import has only noted comes last. */
    private static int rankOf(String component) {
        return switch (component) {
            case "LevelBounds" -> 0;
            case "Transform2D" -> 1;
            default -> IMPORT_NOTES.matcher(component).matches() ? 3 : 2;
        };
    }

    private boolean isHidden(String component) {
        TypeDef type = schema().find(EntityContents.typeOf(component));
        return type != null && (type.isHidden() || (BuiltInComponent.covers(type) && !subjects.isGlobals()));
    }
}
