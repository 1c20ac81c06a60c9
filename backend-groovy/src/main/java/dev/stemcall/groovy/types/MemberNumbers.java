package dev.stemcall.groovy.types;

import dev.stemcall.host.api.model.ApiType;
import dev.stemcall.host.api.model.Member;
import dev.stemcall.host.api.model.ScriptApi;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** A number for each name of a member of the API, by which generated methods find their binding. */
public final class MemberNumbers {
    private static final Map<String, Integer> NUMBERS = new HashMap<>();
    private static final Map<String, Member> BY_METHOD = new HashMap<>();

    static {
        for (ApiType type : ScriptApi.types()) {
            for (Member member : type.members()) {
                NUMBERS.putIfAbsent(member.name(), NUMBERS.size());
                BY_METHOD.put(member.isProperty() ? "get" + ApiMethods.accessor(member) : member.name(), member);
                if (member.setter() != null) {
                    BY_METHOD.put("set" + ApiMethods.accessor(member), member);
                }
            }
        }
    }

    private MemberNumbers() {}

    public static int count() {
        return NUMBERS.size();
    }

    public static int of(String member) {
        return Objects.requireNonNull(NUMBERS.get(member), member);
    }

    /** A member that a generated method of this name stands for. */
    public static Member behind(String method) {
        return Objects.requireNonNull(BY_METHOD.get(method), method);
    }
}
