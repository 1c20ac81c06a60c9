package dev.stemcall.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.stemcall.contract.diff.ContractDiff;
import dev.stemcall.contract.json.ContractJson;
import dev.stemcall.contract.metadata.BakedSide;
import dev.stemcall.contract.metadata.MetadataFormat;
import dev.stemcall.contract.model.Contract;
import dev.stemcall.contract.model.Problems;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class TagsFuzzTest {
    static Stream<byte[]> seeds() {
        return Stream.concat(
                        Contracts.EVERY_TAG.lines(),
                        Stream.of(
                                Contracts.EVERY_TAG,
                                "///@ RefType A(hstring a = \"x\", A[] b = [{b: []}], float32 c = -1e-60)\n///@ RemoteCall Server Go(A a)",
                                "///@ Area A Primary Capacity 4\n///@ Property Player int32 R = 5\n///@ Queue Q Into A By R Spread 1",
                                "\t///@ RemoteCall Server Go(int a,\\\r\n///@ long[] b); // why\r\n"))
                .map(text -> text.getBytes(StandardCharsets.UTF_8));
    }

    /** Any text gives problems with their lines, or a contract that both stored forms bring back whole. */
    @MethodSource("seeds")
    @FuzzTest
    void tags(byte[] input) {
        Problems problems = new Problems();
        Contract contract = Contracts.parse(new String(input, StandardCharsets.UTF_8), problems);
        assertThat(problems.all()).allMatch(problem -> problem.origin().line() > 0);
        if (problems.isEmpty()) {
            Contract baked = MetadataFormat.decode(Contracts.bake(BakedSide.SERVER, contract))
                    .contract();
            assertThat(ContractDiff.between(contract, baked)).isEmpty();
            String json = ContractJson.write(contract);
            assertThat(ContractJson.write(ContractJson.read(json))).isEqualTo(json);
        }
    }
}
