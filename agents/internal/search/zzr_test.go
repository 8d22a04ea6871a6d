package search
import ("testing";"os";"bufio";"encoding/binary";"strconv";"sync";"time";"math";"github.com/pitwall-rl/pitwall/engine";"github.com/pitwall-rl/pitwall/env";"github.com/pitwall-rl/pitwall/internal/races/trained";"github.com/pitwall-rl/pitwall/internal/races/runner";"github.com/pitwall-rl/pitwall/internal/nn")
func num(k string, d int) int { if n,e:=strconv.Atoi(os.Getenv(k));e==nil{return n}; return d }
// each calls f at sampled decisions, on two threads.
func each(f func(a *driver, race engine.Race, w *bufio.Writer, id uint64)) {
 network, series, _ := trained.Load(must(env.Open(env.Spec{Game:os.Getenv("G")})), os.Getenv("D"))
 e,_:=Entrant("", "", series, network, Budget{Time: time.Duration(num("MS",10))*time.Millisecond})
 var wg sync.WaitGroup
 for th:=range 2 { wg.Go(func(){
  file,_:=os.Create(os.Getenv("O")+strconv.Itoa(th)); w:=bufio.NewWriter(file); defer w.Flush()
  a:=e.NewDriver().(*driver); race := series.Catalog().NewRaces(1)[0]; n:=0
  for k:=uint64(th);n<num("N",100);k+=2{ race.Reset(series.Setup(77,k)); rng:=engine.RNG(k)
   for step:=uint64(0);race.Status()==engine.Running;step++{ v:=race.View(race.Seat()); ad,_:=a.prior.Advise(v); c:=ad.Legal[nn.Likeliest(ad.Chances)]
    if float64(nn.Uniform(rng.Uint64()))*float64(num("EVERY",40))<float64(4*ad.Win*(1-ad.Win)) && n<num("N",100) { a.view=v; a.shortlist(ad)
     if len(a.candidates)>1 { n++; f(a,race,w,k<<20|step) } }
    race.Step(c)}}})}
 wg.Wait()
}
func TestRef(t *testing.T){ T:=num("T",5); W:=num("W",64)
 var pools sync.Map
 each(func(a *driver, race engine.Race, w *bufio.Writer, id uint64){
  x,ok:=pools.Load(a); if !ok { x=a.series.Catalog().NewRaces(4*W); pools.Store(a,x) }
  all:=x.([]engine.Race); seat:=race.Seat(); began:=race.Standing(seat).Rounds
  type ro struct{r engine.Race; c,t int}; var live []*ro; var out [2][6][4]float32
  for n:=range W { seed:=engine.Derive(id,"ref",uint64(n)); for c,cand:=range a.candidates { r:=all[4*n+c]; runner.Imagine(r,race.View(seat),seed); r.Step(cand.action); live=append(live,&ro{r,c,0}) } }
  rec:=func(o *ro, upto int, v,win float32){ for ;o.t<min(T,upto);o.t++{ out[0][o.t][o.c]+=(float32(a.reward.Earned(o.r,seat))+v)/float32(W); out[1][o.t][o.c]+=win/float32(W) } }
  for len(live)>0 {
   k:=0; for _,o:=range live { if p:=o.r.Standing(seat).Place;p>0 {rec(o,T,0,chanceAt(p))}; if o.t<T {live[k]=o;k++} }; live=live[:k]; if k==0 {break}
   a.prior.AdviseFirst(k,func(i int)engine.View{return live[i].r.View(live[i].r.Seat())},func(i int,ad trained.Advice){o:=live[i]
    if o.r.Seat()==seat { rec(o,o.r.Standing(seat).Rounds-began,ad.Value,ad.Win) }; o.r.Step(ad.Legal[nn.Likeliest(ad.Chances)])})
  }
  binary.Write(w,binary.LittleEndian,out)
 })}
// TestDump writes, for each decision: candidates, choice, win, phase, log chances[4], worlds[3], then 128 worlds of returns.
func TestDump(t *testing.T){
 each(func(a *driver, race engine.Race, w *bufio.Writer, id uint64){
  rng:=engine.RNG(id+uint64(num("S",0))<<50); act,_:=a.Choose(race.View(race.Seat()),&rng)
  var head [12]float32; head[0]=float32(len(a.candidates)); head[2]=a.win
  for i,c:=range a.candidates { head[4+i]=float32(math.Log(float64(c.chance))); if c.action==act {head[1]=float32(i)} }
  var body [128][4][4]float32
  for h:=range a.horizons { n:=0; for _,o:=range a.complete(h) { if n<128 { body[n][h]=o.returns[h]; n++ } }; head[8+h]=float32(n) }
  binary.Write(w,binary.LittleEndian,head); binary.Write(w,binary.LittleEndian,body)
 })}
