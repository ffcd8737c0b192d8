import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.RefereeApi;
import org.openapitools.client.model.*;

/** Runs beside a Java client: settles a round, and then again under the rules that came back. */
public class Echo {
    public static void main(String[] arguments) throws Exception {
        var client = new ApiClient();
        client.updateBaseUri(arguments[0]);
        var referee = new RefereeApi(client);
        var hand = new Hand().cards(List.of("6S", "7S", "8S"));
        var request = new SettleRequest()
            .rules(new Rules().preset(PresetName.SPANISH_21))
            .dealer(new DealerWithUpcard().cards(List.of("K", "8")))
            .addPlayersItem(new BettingPlayer().bet(10.0).addHandsItem(hand));
        for (int round = 0; round < 2; round++) {
            var settlement = referee.settle(request, null);
            System.out.println(settlement.getPlayers().get(0).getNet());
            request.setRules(settlement.getRules());
        }
    }
}
