// Runs beside a Go client: settles a round, and then again under the rules that came back.
package main

import (
	"context"
	"fmt"
	"os"

	tjueen "github.com/GIT_USER_ID/GIT_REPO_ID"
)

func main() {
	configuration := tjueen.NewConfiguration()
	configuration.Servers = tjueen.ServerConfigurations{{URL: os.Args[1]}}
	referee := tjueen.NewAPIClient(configuration).RefereeAPI
	request := tjueen.SettleRequest{
		Rules:   *tjueen.NewNullableRules(&tjueen.Rules{Preset: *tjueen.NewNullablePresetName(tjueen.SPANISH_21.Ptr())}),
		Dealer:  tjueen.DealerWithUpcard{Cards: []string{"K", "8"}},
		Players: []tjueen.BettingPlayer{{Bet: 10, Hands: []tjueen.Hand{{Cards: []string{"6S", "7S", "8S"}}}}},
	}
	for round := 0; round < 2; round++ {
		settlement, _, err := referee.Settle(context.Background()).SettleRequest(request).Execute()
		if err != nil {
			panic(err)
		}
		fmt.Println(settlement.Players[0].Net)
		request.SetRules(settlement.Rules)
	}
}
