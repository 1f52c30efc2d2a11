package dev.espalier.ecs.internal.inspect.service;

import static dev.espalier.ecs.internal.inspect.protocol.InspectionJob.atOnce;

import dev.espalier.ecs.internal.access.WorldAccess;
import dev.espalier.ecs.internal.inspect.check.WorldCheckJob;
import dev.espalier.ecs.internal.inspect.debug.WorldDebugger;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.SceneEntries;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldGraft;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldPack;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldScenes;
import dev.espalier.ecs.internal.inspect.protocol.ArchiveMessages.WorldSync;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugBreak;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugClear;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugHits;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugLog;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugPlot;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugProfile;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugState;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugStep;
import dev.espalier.ecs.internal.inspect.protocol.DebugMessages.DebugWriters;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldCopyCall;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldInvoke;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPaste;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatch;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldPatchAll;
import dev.espalier.ecs.internal.inspect.protocol.EditMessages.WorldRelink;
import dev.espalier.ecs.internal.inspect.protocol.InspectionJob;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldFeatures;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldPause;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldResume;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldStep;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchFeature;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSwitchSystem;
import dev.espalier.ecs.internal.inspect.protocol.LoopMessages.WorldSystems;
import dev.espalier.ecs.internal.inspect.protocol.MethodEffect;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabDetach;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabExtract;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabLinkCall;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabList;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabOverrides;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRefresh;
import dev.espalier.ecs.internal.inspect.protocol.PrefabMessages.PrefabRevert;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryOrder;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.QueryRows;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RegistrySchema;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.RpcDiscover;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldCheck;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldChildren;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldClusters;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGet;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldGetAll;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldInfo;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldMatches;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldPools;
import dev.espalier.ecs.internal.inspect.protocol.ReadMessages.WorldQuery;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindDiff;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindHistory;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindRestore;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindSave;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStart;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindState;
import dev.espalier.ecs.internal.inspect.protocol.RewindMessages.RewindStop;
import dev.espalier.ecs.internal.inspect.protocol.RpcCall;
import dev.espalier.ecs.internal.inspect.protocol.RpcErrorCode;
import dev.espalier.ecs.internal.inspect.protocol.RpcMethod;
import dev.espalier.ecs.internal.inspect.protocol.ServiceCallException;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldSubscribe;
import dev.espalier.ecs.internal.inspect.protocol.StreamMessages.WorldUnsubscribe;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportChunks;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportFrameCall;
import dev.espalier.ecs.internal.inspect.protocol.ViewportMessages.ViewportIds;
import dev.espalier.ecs.internal.inspect.query.MatchingHandlesJob;
import dev.espalier.ecs.internal.inspect.query.QueryJob;
import dev.espalier.ecs.internal.inspect.reload.LoadedSceneReport;
import dev.espalier.ecs.internal.inspect.reload.SceneSyncJob;
import dev.espalier.ecs.internal.inspect.viewport.SceneIdsJob;
import dev.espalier.ecs.internal.inspect.viewport.TileChunksJob;
import dev.espalier.ecs.internal.inspect.viewport.ViewportJob;
import dev.espalier.ecs.internal.patch.CopiedEntities;
import dev.espalier.reflect.value.Value;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Binds the record of each protocol method to its job. {@code rpc.discover} lists the methods in this order. */
public final class RpcMethodTable {
    /** Makes a method's job from its call's record, off the game's thread. */
    record Binding(RpcMethod method, BiFunction<Object, ServiceContext, InspectionJob<?>> factory) {}

    private static final Map<String, Binding> BINDINGS = new LinkedHashMap<>();

    static {
        bind(RpcDiscover.class, (call, in) -> atOnce(world -> OpenRpcDocument.document(methods())));
        bind(RegistrySchema.class, (call, in) -> atOnce(WorldAccess::schema));
        bind(WorldInfo.class, (call, in) -> atOnce(world -> OverviewJobs.info(world, in)));
        bind(WorldPools.class, (call, in) -> atOnce(OverviewJobs::pools));
        bind(WorldClusters.class, (call, in) -> new ClustersJob());
        bind(WorldChildren.class, (call, in) -> new ChildrenJob(call));
        bind(WorldGet.class, (call, in) -> GetEntityJob.one(call.entity()));
        bind(WorldGetAll.class, (call, in) -> new GetEntityJob(call.entities()));
        bind(WorldQuery.class, (call, in) -> QueryJob.of(call));
        bind(WorldMatches.class, (call, in) -> new MatchingHandlesJob(call.expr(), call.limit()));
        bind(QueryOrder.class, (call, in) -> QueryJob.order(call));
        bind(QueryRows.class, (call, in) -> QueryJob.rowsOf(call));
        bind(WorldCheck.class, (call, in) -> new WorldCheckJob());

        bind(WorldPatch.class, (call, in) -> EditJobs.patch(call));
        bind(WorldPatchAll.class, (call, in) -> new PatchAllJob(call));
        bind(WorldCopyCall.class, (call, in) -> atOnce(world -> CopiedEntities.copy(world, call.entities())));
        bind(WorldPaste.class, (call, in) -> EditJobs.paste(call));
        bind(WorldInvoke.class, (call, in) -> atOnce(world -> EditorActionInvoker.invoke(world, call)));
        bind(WorldRelink.class, (call, in) -> atOnce(world -> EditJobs.relink(world, call)));

        bind(WorldPack.class, (call, in) -> new PackJob(call));
        bind(WorldGraft.class, (call, in) -> new GraftJob(call));
        bind(WorldScenes.class, (call, in) -> atOnce(LoadedSceneReport::list));
        bind(WorldSync.class, (call, in) -> new SceneSyncJob(call));
        bind(SceneEntries.class, (call, in) -> atOnce(world -> LoadedSceneReport.entries(world, call)));

        bind(WorldPause.class, LoopJobs::pause);
        bind(WorldResume.class, (call, in) -> LoopJobs.resume(in));
        bind(WorldStep.class, LoopJobs.Steps::new);
        bind(WorldSystems.class, (call, in) -> atOnce(LoopJobs::systems));
        bind(WorldSwitchSystem.class, LoopJobs::switchSystem);
        bind(WorldSwitchFeature.class, LoopJobs::switchFeature);
        bind(
                WorldFeatures.class,
                (call, in) -> atOnce(world -> new LinkedHashMap<>(world.loop().features())));

        bind(ViewportFrameCall.class, (call, in) -> new ViewportJob(call));
        bind(ViewportIds.class, (call, in) -> new SceneIdsJob(call));
        bind(ViewportChunks.class, (call, in) -> new TileChunksJob(call));

        bind(WorldSubscribe.class, (call, in) -> needsStream());
        bind(WorldUnsubscribe.class, (call, in) -> needsStream());

        bind(PrefabList.class, (call, in) -> atOnce(world -> PrefabCalls.list(world, call)));
        bind(PrefabOverrides.class, (call, in) -> atOnce(world -> PrefabCalls.overrides(world, call)));
        bind(PrefabRevert.class, (call, in) -> atOnce(world -> PrefabCalls.revert(world, call)));
        bind(PrefabDetach.class, (call, in) -> atOnce(world -> PrefabCalls.detach(world, call)));
        bind(PrefabExtract.class, (call, in) -> atOnce(world -> PrefabCalls.extract(world, call)));
        bind(PrefabRefresh.class, (call, in) -> atOnce(world -> PrefabCalls.refresh(world, call)));
        bind(PrefabLinkCall.class, (call, in) -> atOnce(world -> PrefabCalls.link(world, call)));

        bind(DebugBreak.class, (call, in) -> in.debug().setBreakpoint(call));
        bind(DebugHits.class, (call, in) -> in.debug().hits(call));
        bind(DebugClear.class, (call, in) -> in.debug().clear(call));
        bind(DebugState.class, (call, in) -> in.debug().state());
        bind(DebugStep.class, (call, in) -> in.debug().step(call, in.settings().timeoutNanos()));
        bind(DebugWriters.class, (call, in) -> in.debug().writers(call));
        bind(DebugPlot.class, (call, in) -> in.debug().plot(call));
        bind(DebugProfile.class, (call, in) -> in.debug().profile());
        bind(DebugLog.class, (call, in) -> in.debug().log(call));

        bind(RewindStart.class, (call, in) -> in.rewind().start(call));
        bind(RewindStop.class, (call, in) -> in.rewind().stop(call));
        bind(RewindState.class, (call, in) -> in.rewind().state());
        bind(RewindDiff.class, (call, in) -> in.rewind().diff(call));
        bind(RewindHistory.class, (call, in) -> in.rewind().history(call));
        bind(RewindSave.class, (call, in) -> in.rewind().save(call));
        bind(RewindRestore.class, (call, in) -> {
            WorldDebugger debugger = in.debug().debugger();
            return in.rewind().restore(call, debugger::isMidTick, debugger::rebase);
        });
    }

    private RpcMethodTable() {}

    private static <R, C extends RpcCall<R>> void bind(
            Class<C> type, BiFunction<C, ServiceContext, InspectionJob<R>> factory) {
        RpcMethod method = RpcMethod.of(type);
        BINDINGS.put(method.name(), new Binding(method, (call, in) -> factory.apply(type.cast(call), in)));
    }

    public static List<RpcMethod> methods() {
        return BINDINGS.values().stream().map(Binding::method).toList();
    }

    /** What a method does. One that this release does not know is taken to write. */
    public static MethodEffect effectOf(String name) {
        Binding binding = BINDINGS.get(name);
        return binding == null ? MethodEffect.WRITE : binding.method().effect();
    }

    /** The name of each method's {@link MethodEffect}, by method. */
    public static Map<String, String> effects() {
        return methods().stream()
                .collect(Collectors.toUnmodifiableMap(
                        RpcMethod::name, method -> method.effect().name()));
    }

    /** The subscription with whose stream a call's effect is to end, if it names one. Refuses malformed params. */
    public static @Nullable String holderIn(String name, Value params) {
        RpcMethod method = named(name).method();
        if (!method.takesHolder()) {
            return null;
        }
        var unused = method.decodeCall(params, new byte[0]);
        return method.byName(params).get("subscription") instanceof Value.Text id ? id.value() : null;
    }

    static Binding named(String name) {
        Binding binding = BINDINGS.get(name);
        if (binding == null) {
            throw new ServiceCallException(
                    RpcErrorCode.METHOD_NOT_FOUND, "no method is named \"" + name + "\"; rpc.discover lists them all");
        }
        return binding;
    }

    private static <R> InspectionJob<R> needsStream() {
        throw new ServiceCallException(RpcErrorCode.UNSUPPORTED, "subscriptions are opened and closed over HTTP");
    }
}
