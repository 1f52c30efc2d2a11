package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.service.MethodEffect.CONTROL;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.DESCRIBE;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.READ;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.SNAPSHOT;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.STREAM;
import static dev.espalier.ecs.internal.inspect.service.MethodEffect.WRITE;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.optional;
import static dev.espalier.ecs.internal.inspect.service.RpcParam.required;

import dev.espalier.ecs.internal.feature.prefabs.instance.PathRelinker;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.query.MatchingHandlesJob;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.ecs.internal.inspect.reload.LoadedSceneReport;
import dev.espalier.ecs.internal.inspect.reload.SceneSyncJob;
import dev.espalier.ecs.internal.inspect.service.RpcMethod.Trait;
import dev.espalier.ecs.internal.inspect.service.RpcParam.Shape;
import dev.espalier.ecs.internal.inspect.viewport.SceneIdsJob;
import dev.espalier.ecs.internal.inspect.viewport.TileChunksJob;
import dev.espalier.ecs.internal.inspect.viewport.ViewportJob;
import dev.espalier.reflect.value.Value;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The protocol's method table: calls are checked against it, and {@code rpc.discover} is made from it. The order of a
 * method's params is part of the contract, since they may be given by position.
 */
public final class RpcMethodTable {
    private static final RpcParam ENTITY = required("entity", Shape.TEXT, "A handle, a name path, or \"globals\".");
    private static final RpcParam OFFSET = optional("offset", Shape.COUNT, "How many rows to skip.");
    private static final RpcParam LIMIT = optional("limit", Shape.COUNT, "The most rows to return.");
    private static final RpcParam CONFIRM = optional("confirm", Shape.FLAG, "Goes ahead with what cannot be undone.");
    private static final RpcParam TYPES = optional("types", Shape.TEXTS, "Only these component types; all by default.");
    private static final RpcParam HOLDER =
            optional("subscription", Shape.TEXT, "The pause ends when this subscription's stream does.");

    private static final List<RpcMethod> CORE = List.of(
            RpcMethod.of("rpc.discover", DESCRIBE, "This API, as OpenRPC.", in -> discover()),
            RpcMethod.of("registry.schema", DESCRIBE, "Every type, by full name.", in -> OverviewJobs.schema()),
            RpcMethod.of("world.info", READ, "The world's state and what it can do.", OverviewJobs::info),
            RpcMethod.of("world.pools", READ, "Every pool, with its size and memory.", in -> OverviewJobs.pools()),
            RpcMethod.of(
                    "world.clusters",
                    READ,
                    "Every cluster, with how many of its entities are unloaded.",
                    in -> new ClustersJob()),
            RpcMethod.of(
                    "world.children",
                    READ,
                    "A page of an entity's children, or of the roots.",
                    in -> new ChildrenJob(in.params()),
                    optional("entity", Shape.TEXT, "The parent; leave it out for the roots."),
                    OFFSET,
                    LIMIT),
            RpcMethod.of(
                            "world.get",
                            READ,
                            "One entity in full, or the globals.",
                            in -> GetEntityJob.one(in.params()),
                            ENTITY)
                    .with(Trait.COMPONENTS),
            RpcMethod.of(
                            "world.getAll",
                            READ,
                            "Several entities in full, the first 64 from one frame; dead ones are left out.",
                            in -> GetEntityJob.all(in.params()),
                            required("entities", Shape.TEXTS, "Handles or name paths."))
                    .with(Trait.COMPONENTS),
            RpcMethod.of(
                            "world.query",
                            READ,
                            "A page of the entities that match query text.",
                            in -> QueryJob.of(in.params()),
                            required("expr", Shape.TEXT, "The query; the empty text matches every entity."),
                            OFFSET,
                            LIMIT,
                            optional("sort", Shape.TEXT, "entity, name, Type or Type.path, after a - for descending."),
                            optional("brief", Shape.FLAG, "Gives huge collections as opaque, as world.getAll does."))
                    .with(Trait.COMPONENTS),
            RpcMethod.of(
                    "world.patch",
                    WRITE,
                    "Applies edits, all or none, and returns the edits that undo them.",
                    in -> new PatchJob(in.params()),
                    required("edits", Shape.LIST, "Objects with an op, such as set, put, create or destroy."),
                    CONFIRM),
            RpcMethod.of(
                    "world.patchAll",
                    WRITE,
                    "Applies one edit to every match of a query, as one patch.",
                    in -> new PatchAllJob(in.params()),
                    required("expr", Shape.TEXT, "The query."),
                    required("edit", Shape.OBJECT, "An edit without its entity."),
                    CONFIRM),
            RpcMethod.of("world.copy", SNAPSHOT, "Keeps copies of entities in the game.", ClipboardJobs::copy)
                    .with(Trait.INTERNAL),
            RpcMethod.of("world.paste", WRITE, "Adds what world.copy kept.", ClipboardJobs::paste)
                    .with(Trait.INTERNAL),
            RpcMethod.of(
                            MatchingHandlesJob.METHOD,
                            READ,
                            "What the viewport highlights.",
                            in -> new MatchingHandlesJob(
                                    in.params().get("expr").asText(),
                                    in.params().get("limit").asInt()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            RpcMethod.of(QueryJob.ORDER, READ, "The order of a sorted export.", in -> QueryJob.order(in.params()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            RpcMethod.of(
                            QueryJob.ROWS,
                            READ,
                            "A page of a sorted export.",
                            in -> QueryJob.rowsOf(in.params(), in.upload()))
                    .with(Trait.INTERNAL, Trait.UPLOAD),
            RpcMethod.of(
                    "world.invoke",
                    WRITE,
                    "Runs one of a component's editor actions.",
                    in -> EditorActionInvoker.job(in.params()),
                    ENTITY,
                    required("component", Shape.TEXT, "The component's type."),
                    required("action", Shape.TEXT, "The action's name."),
                    optional("arguments", Shape.LIST, "A value for each of its parameters.")),
            RpcMethod.of(
                            "world.pack",
                            SNAPSHOT,
                            "Saves the world, or some of it, as an archive.",
                            in -> PackJob.of(in.params()),
                            optional("format", Shape.TEXT, "pack, the default, or scene."),
                            optional("entities", Shape.TEXTS, "The subtrees to save; the whole world by default."),
                            TYPES,
                            optional("keepOutside", Shape.FLAG, "Keeps references to entities that are left out."),
                            optional(
                                    "target",
                                    Shape.TEXT,
                                    "The URI that the archive will have, to keep its links right."),
                            optional("flatten", Shape.FLAG, "Saves prefab instances as plain entities."))
                    .with(Trait.DOWNLOAD),
            RpcMethod.of(
                            "world.graft",
                            WRITE,
                            "Adds an archive, in either encoding, under fresh handles.",
                            in -> GraftJob.of(in.params(), in.upload()),
                            optional("parent", Shape.TEXT, "Where its roots go; among the world's roots by default."),
                            TYPES,
                            optional(
                                    "source",
                                    Shape.TEXT,
                                    "The URI that it came from, which is remembered and never opened."),
                            optional("paste", Shape.FLAG, "Gives the entities new ids, as copies."),
                            optional("keepOutside", Shape.FLAG, "Keeps the references that a pack of this world kept."),
                            optional("lenient", Shape.FLAG, "Warns of values that do not fit, instead of refusing."))
                    .with(Trait.UPLOAD),
            RpcMethod.of(
                    "world.scenes",
                    READ,
                    "The scenes that the world has loaded.",
                    in -> new SingleStepJob(LoadedSceneReport::list)),
            RpcMethod.of(
                            "world.sync",
                            WRITE,
                            "Applies what changed in a scene since it was loaded, to every instance, as one patch.",
                            in -> new SceneSyncJob(in.params(), in.upload()),
                            required("source", Shape.TEXT, "The scene's URI in world.scenes, which is never opened."))
                    .with(Trait.UPLOAD),
            RpcMethod.of(
                            "scene.entries",
                            READ,
                            "Where entities are written.",
                            in -> new SingleStepJob(world -> LoadedSceneReport.entries(world, in.params())))
                    .with(Trait.INTERNAL),
            RpcMethod.of("world.check", READ, "What the Problems panel lists.", in -> new WorldCheckJob())
                    .with(Trait.INTERNAL),
            RpcMethod.of(
                            "world.relink",
                            WRITE,
                            "Makes paths follow a file that has moved.",
                            in -> new SingleStepJob(world -> PathRelinker.apply(world, in.params())),
                            required("from", Shape.TEXT, "The old URI of a file or a folder, which is never opened."),
                            required("to", Shape.TEXT, "Its new URI."),
                            optional("scene", Shape.TEXT, "The file of entities that came from none."),
                            optional("images", Shape.OBJECT, "By type, a field whose path starts in the asset folder."),
                            optional("assets", Shape.TEXT, "That folder's URI."))
                    .with(Trait.INTERNAL),
            RpcMethod.of("world.pause", CONTROL, "Pauses the game's systems.", LoopJobs::pause, HOLDER)
                    .with(Trait.LIVE),
            RpcMethod.of("world.resume", CONTROL, "Ends every pause.", LoopJobs::resume)
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "world.step",
                            CONTROL,
                            "Runs some ticks, answers when they have run, and stays paused.",
                            LoopJobs::step,
                            optional("ticks", Shape.COUNT, "How many; 1 by default."),
                            HOLDER)
                    .with(Trait.LIVE),
            RpcMethod.of("world.systems", READ, "The systems, in run order.", in -> LoopJobs.systems())
                    .with(Trait.LIVE),
            RpcMethod.of(
                            "world.switchSystem",
                            CONTROL,
                            "Switches one system on or off, or chooses whether a pause stops it.",
                            LoopJobs::switchSystem,
                            required("system", Shape.TEXT, "Its name in world.systems."),
                            optional("enabled", Shape.FLAG, "Whether it runs."),
                            optional(
                                    "runsWhilePaused",
                                    Shape.FLAG,
                                    "Whether it keeps running while the world is paused."),
                            LoopJobs.SWITCH_HOLDER)
                    .with(Trait.LIVE),
            RpcMethod.of(ViewportJob.METHOD, READ, "What the viewport draws.", in -> ViewportJob.of(in.params()))
                    .with(Trait.INTERNAL, Trait.DOWNLOAD),
            RpcMethod.of(SceneIdsJob.METHOD, READ, "The scene ids of entities.", in -> SceneIdsJob.of(in.params()))
                    .with(Trait.INTERNAL),
            RpcMethod.of(
                            TileChunksJob.METHOD,
                            READ,
                            "The cells that the viewport lacks.",
                            in -> TileChunksJob.of(in.params()))
                    .with(Trait.INTERNAL),
            RpcMethod.of(
                    "world.subscribe",
                    STREAM,
                    "Answers with server-sent events: a reading method's result, now and whenever it changes.",
                    RpcMethodTable::needsStream,
                    optional("method", Shape.TEXT, "The method to follow; with none, the stream only stays open."),
                    optional("params", Shape.OBJECT, "That method's params.")),
            RpcMethod.of(
                    "world.unsubscribe",
                    STREAM,
                    "Ends a subscription's stream.",
                    RpcMethodTable::needsStream,
                    required("subscription", Shape.TEXT, "The id from the stream's first event.")));

    private static final List<RpcMethod> ALL = Stream.of(CORE, PrefabMethods.ALL, DebugMethods.ALL, RewindMethods.ALL)
            .flatMap(List::stream)
            .toList();

    private static final Map<String, RpcMethod> BY_NAME =
            ALL.stream().collect(Collectors.toUnmodifiableMap(RpcMethod::name, method -> method));

    private RpcMethodTable() {}

    /** What a method does. One that this release does not know is taken to write. */
    public static MethodEffect effectOf(String name) {
        RpcMethod method = BY_NAME.get(name);
        return method == null ? WRITE : method.effect();
    }

    /** Whether a method starts something that can end with a subscription's stream. */
    public static boolean takesHolder(String name) {
        RpcMethod method = BY_NAME.get(name);
        return method != null
                && method.effect() == CONTROL
                && method.params().stream().anyMatch(param -> param.name().equals(HOLDER.name()));
    }

    /** Checks a method's params, and returns them by name. */
    public static Value.Struct check(String name, Value params) {
        return named(name).check(params);
    }

    /** The name of each method's {@link MethodEffect}, by method. */
    public static Map<String, String> effects() {
        return ALL.stream()
                .collect(Collectors.toUnmodifiableMap(
                        RpcMethod::name, method -> method.effect().name()));
    }

    static RpcMethod named(String name) {
        RpcMethod method = BY_NAME.get(name);
        if (method == null) {
            throw new ServiceCallException(
                    RpcErrorCode.METHOD_NOT_FOUND, "no method is named \"" + name + "\"; rpc.discover lists them all");
        }
        return method;
    }

    private static InspectionJob discover() {
        return new SingleStepJob(world -> OpenRpcDocument.document(ALL));
    }

    private static InspectionJob needsStream(RpcMethod.Input in) {
        throw new ServiceCallException(RpcErrorCode.UNSUPPORTED, "subscriptions are opened and closed over HTTP");
    }
}
